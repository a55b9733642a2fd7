//! Two processes paint into one world over a bad UDP link, with rollback by GGRS, and compare hashes at the end.
//!
//!     cargo run --release -p matter-tests --example rollback
//!
//! The first process starts the second. The pipes between them stand in for a lobby.

mod game;
mod link;

use std::io::{BufRead, BufReader, Write, stdin, stdout};
use std::net::SocketAddr;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use game::{Config, Game, Outcome};
use ggrs::{DesyncDetection, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState};
use link::BadLink;

const TICKS: u64 = 3000;
/// Four times the usual rate, so that it takes a quarter as long.
const TICKS_A_SECOND: u32 = 240;

fn main() -> Outcome<()> {
    if std::env::args().any(|argument| argument == "--guest") {
        return play(1, BufReader::new(stdin()), stdout());
    }
    let mut command = Command::new(std::env::current_exe()?);
    let mut guest = command.arg("--guest").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (hear, say) = guest.stdout.take().zip(guest.stdin.take()).ok_or("no pipes")?;
    let outcome = play(0, BufReader::new(hear), say);
    if guest.wait()?.success() { outcome } else { Err("the guest failed".into()) }
}

fn play(player: usize, mut hear: impl BufRead + Send + 'static, mut say: impl Write) -> Outcome<()> {
    let (mut game, link) = (Game::new()?, BadLink::open(player as u64 + 1)?);
    let handshake = game.world.database().handshake();
    say.write_all(&postcard::to_allocvec_cobs(&(link.address()?, handshake))?)?;
    say.flush()?;
    let mut greeting = Vec::new();
    hear.read_until(0, &mut greeting)?;
    let (peer, handshake): (SocketAddr, Vec<u8>) = postcard::from_bytes_cobs(&mut greeting)?;
    game.world.database().check_handshake(&handshake)?;

    let mut session = SessionBuilder::<Config>::new()
        .with_fps(TICKS_A_SECOND as usize)?
        .with_disconnect_timeout(Duration::from_secs(20))
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(peer), 1 - player)?
        .start_p2p_session(link)?;
    let hash = run(&mut session, &mut game, player)?;
    eprintln!("player {player}: hash {hash:016x} after {TICKS} ticks and {} rollbacks", game.rollbacks);

    writeln!(say, "{hash}")?;
    let theirs = thread::spawn(move || hear.lines().next());
    // The other may still need packets that were lost.
    while !theirs.is_finished() {
        session.poll_remote_clients();
        thread::sleep(Duration::from_millis(1));
    }
    match theirs.join() {
        Ok(Some(Ok(line))) if line == hash.to_string() => Ok(()),
        _ => Err("the other player did not end on this hash".into()),
    }
}

/// Plays until both players' inputs for [`TICKS`] ticks are known and applied, and gives the hash after them.
fn run(session: &mut P2PSession<Config>, game: &mut Game, player: usize) -> Outcome<u64> {
    let mut hash = None;
    loop {
        thread::sleep(Duration::from_secs(1) / TICKS_A_SECOND);
        session.poll_remote_clients();
        for event in session.events() {
            if matches!(event, GgrsEvent::DesyncDetected { .. } | GgrsEvent::Disconnected { .. }) {
                return Err(format!("{event:?}").into());
            }
        }
        if session.current_state() != SessionState::Running {
            continue;
        }
        // The requests that follow put right every guess up to the confirmed frame.
        let is_confirmed = session.confirmed_frame() >= TICKS as i32;
        session.add_local_input(player, game.bot(player, session.current_frame()))?;
        for request in session.advance_frame()? {
            game.serve(request)?;
            if game.world.tick() == TICKS {
                hash = Some(game.world.hash());
            }
        }
        if let Some(hash) = hash.filter(|_| is_confirmed) {
            return Ok(hash);
        }
    }
}
