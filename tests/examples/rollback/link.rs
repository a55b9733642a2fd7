//! A UDP socket on the loopback address that delays, reorders and loses what it sends.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use ggrs::{Message, NonBlockingSocket};

const LOSS_PERCENT: u64 = 10;
/// Each packet waits this long, and up to as long again.
const DELAY: Duration = Duration::from_millis(8);

pub struct BadLink {
    socket: UdpSocket,
    waiting: Vec<(Instant, SocketAddr, Vec<u8>)>,
    noise: u64,
}

impl BadLink {
    pub fn open(seed: u64) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, waiting: Vec::new(), noise: seed })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    fn percent(&mut self) -> u64 {
        self.noise = self.noise.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.noise >> 33) % 100
    }
}

impl NonBlockingSocket<SocketAddr> for BadLink {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if let Ok(bytes) = postcard::to_allocvec(message)
            && self.percent() >= LOSS_PERCENT
        {
            let due = Instant::now() + DELAY + DELAY * self.percent() as u32 / 100;
            self.waiting.push((due, *address, bytes));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        for (_, address, bytes) in self.waiting.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            // A packet that cannot be sent is one more that is lost.
            self.socket.send_to(&bytes, address).ok();
        }
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((length, address)) = self.socket.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (address, message)));
        }
        messages
    }
}
