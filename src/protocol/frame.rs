//! Messages as bytes: a little-endian length, then postcard.

use std::io::{self, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;

const PREFIX: usize = size_of::<u64>();

/// Bulk data crosses in pieces of this size.
pub const CHUNK_BYTES: usize = 256 << 10;
/// A longer reply can only come from a worker whose memory is corrupt.
pub const LONGEST_REPLY: u64 = 16 << 20;

pub fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut frame = postcard::to_extend(message, vec![0; PREFIX]).map_err(io::Error::other)?;
    let length = (frame.len() - PREFIX) as u64;
    frame[..PREFIX].copy_from_slice(&length.to_le_bytes());
    Ok(frame)
}

/// Waits for the next message from a peer that is trusted.
pub fn read<T: DeserializeOwned>(reader: &mut impl Read) -> io::Result<T> {
    let mut prefix = [0; PREFIX];
    reader.read_exact(&mut prefix)?;
    let mut body = vec![0; u64::from_le_bytes(prefix) as usize];
    reader.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

/// Removes the first message from `received`, once all of it is there. The peer is not trusted.
pub fn take<T: DeserializeOwned>(received: &mut Vec<u8>, longest: u64) -> io::Result<Option<T>> {
    let Some((prefix, rest)) = received.split_first_chunk() else { return Ok(None) };
    let length = u64::from_le_bytes(*prefix);
    if length > longest {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let Some(body) = rest.get(..length as usize) else { return Ok(None) };
    let message = postcard::from_bytes(body).map_err(io::Error::other)?;
    received.drain(..PREFIX + length as usize);
    Ok(Some(message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_waits_until_it_is_whole_and_garbage_is_refused() {
        let frame = encode(&"hello").unwrap();
        let mut received = frame[..frame.len() - 1].to_vec();
        assert_eq!(take::<String>(&mut received, LONGEST_REPLY).unwrap(), None);
        received.extend([frame[frame.len() - 1]].iter().chain(b"PIGLIT: pass"));
        assert_eq!(take::<String>(&mut received, LONGEST_REPLY).unwrap().as_deref(), Some("hello"));
        assert!(take::<String>(&mut received, LONGEST_REPLY).is_err());
    }
}
