//! A thread that always works on the latest job, so that the window never waits.

use std::sync::mpsc::{Receiver, Sender, channel};

use eframe::egui::Context;

pub struct Worker<Job, Report> {
    jobs: Sender<(u64, Job)>,
    /// `None` ends the job of that number.
    reports: Receiver<(u64, Option<Report>)>,
    sent: u64,
    finished: u64,
}

/// The thread's side. It yields jobs until the worker is dropped.
pub struct Desk<Job, Report> {
    jobs: Receiver<(u64, Job)>,
    reports: Sender<(u64, Option<Report>)>,
    context: Context,
    current: u64,
}

impl<Job: Send + 'static, Report: Send + 'static> Worker<Job, Report> {
    pub fn spawn(context: &Context, work: impl FnOnce(Desk<Job, Report>) + Send + 'static) -> Self {
        let ((jobs, inbox), (outbox, reports)) = (channel(), channel());
        let desk = Desk { jobs: inbox, reports: outbox, context: context.clone(), current: 0 };
        std::thread::spawn(move || work(desk));
        Self { jobs, reports, sent: 0, finished: 0 }
    }

    pub fn send(&mut self, job: Job) {
        self.sent += 1;
        let _ = self.jobs.send((self.sent, job));
    }

    pub fn reports(&mut self) -> Vec<Report> {
        let take = |(number, report): (u64, Option<Report>)| {
            self.finished = if report.is_none() { number } else { self.finished };
            report
        };
        self.reports.try_iter().filter_map(take).collect()
    }

    pub fn is_busy(&self) -> bool {
        self.finished != self.sent
    }
}

impl<Job, Report> Desk<Job, Report> {
    /// Ends the last job, waits for another, and skips to the latest.
    pub fn next(&mut self) -> Option<Job> {
        self.post(None);
        let first = self.jobs.recv().ok()?;
        let (number, job) = self.jobs.try_iter().last().unwrap_or(first);
        self.current = number;
        Some(job)
    }

    pub fn report(&self, report: Report) {
        self.post(Some(report));
    }

    fn post(&self, report: Option<Report>) {
        // It fails only when nobody is listening any more.
        let _ = self.reports.send((self.current, report));
        self.context.request_repaint();
    }
}
