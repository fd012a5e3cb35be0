//! Merges flags, `runner.toml` and the defaults into the way to a board.

use std::sync::Arc;
use std::time::Duration;

use super::run_arguments::BoardArguments;
use crate::config::Config;
use crate::host::{Board, BoardAccess};
use crate::session::SessionError;

const DEFAULT_RECOVERY: Duration = Duration::from_secs(180);
/// A board that thrashes may miss many heartbeats, and a new link costs only an attempt.
const SILENCES: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(20)];

/// `start` is the time for a worker's start, which a login gets too.
pub fn board(
    arguments: BoardArguments,
    config: &Config,
    start: Duration,
) -> Result<Option<Arc<Board>>, SessionError> {
    let BoardArguments { remote, remote_clcheck, remote_timeout, power_cycle } = arguments;
    let Some(command) = remote.or_else(|| config.remote.clone()) else {
        let cause = "there is no board; add --remote COMMAND".to_owned();
        return match remote_clcheck.is_some() || remote_timeout.is_some() || power_cycle.is_some() {
            true => Err(SessionError::BadOption {
                option: "--remote-clcheck, --remote-timeout or --power-cycle",
                cause,
            }),
            false => Ok(None),
        };
    };
    let recovery = remote_timeout.or(config.remote_timeout).map_or(DEFAULT_RECOVERY, |it| it.0);
    Ok(Some(Arc::new(Board::new(BoardAccess {
        command: command.0,
        clcheck: remote_clcheck.or_else(|| config.remote_clcheck.clone()).unwrap_or("clcheck".to_owned()),
        power_cycle: power_cycle.or_else(|| config.power_cycle.clone()).map(|words| words.0),
        greeting: start,
        silence: recovery.clamp(SILENCES[0], SILENCES[1]),
        recovery,
    }))))
}
