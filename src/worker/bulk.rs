//! Two kernels that spare a long sweep on a GPU most of its transfers: one makes inputs that count
//! upwards, and one finds which forms gave the same bytes. They run on the driver under test, so
//! they are used only after they have got known answers right, and sameness is a count to be reached.

use crate::device::ApiError;
use crate::driver::{BufferHandle, Kernel, OpenDevice, ProgramHandle};
use crate::plan::POISON;

/// The work-items that share the comparison of two parts.
const COUNTERS: usize = 16 << 10;
const VECTOR_BYTES: usize = 16;

pub struct BulkKernels<'a> {
    session: &'a OpenDevice,
    count_up: Kernel,
    count_equal: Kernel,
    counts: BufferHandle,
    _program: ProgramHandle,
}

impl<'a> BulkKernels<'a> {
    /// There are fewer forms than this.
    const MOST_PARTS: usize = 64;

    /// `None` if the driver cannot build them, or gets them wrong.
    pub fn proven(session: &'a OpenDevice) -> Option<Self> {
        let program = session.program_from_source(include_str!("bulk.cl")).ok()?;
        let program = session.build(program, "").program.ok()?;
        let mut kernels = Self {
            session,
            count_up: program.kernel("count_up").ok()?,
            count_equal: program.kernel("count_equal").ok()?,
            counts: session.blank_buffer(Self::MOST_PARTS * COUNTERS * 4).ok()?,
            _program: program,
        };
        kernels.pass_trial().ok()?.then_some(kernels)
    }

    pub fn count_up(&self, buffer: &BufferHandle, first: u32, words: usize) -> Result<(), ApiError> {
        self.count_up.set_buffer(0, buffer)?;
        self.count_up.set_bytes(1, &first.to_le_bytes())?;
        self.session.launch(&self.count_up, &[words as u64], None, None)
    }

    /// For each part but the first, whether it has the bytes of the one before.
    pub fn repeats(
        &mut self,
        buffer: &BufferHandle,
        parts: usize,
        part_bytes: usize,
    ) -> Result<Vec<bool>, ApiError> {
        let (length, mut counts) = (part_bytes / VECTOR_BYTES, vec![POISON; (parts - 1) * COUNTERS * 4]);
        self.session.fill_buffer(&mut self.counts, POISON, counts.len())?;
        self.count_equal.set_buffer(0, &self.counts)?;
        self.count_equal.set_buffer(1, buffer)?;
        self.count_equal.set_bytes(2, &(length as u32).to_le_bytes())?;
        self.session.launch(&self.count_equal, &[COUNTERS as u64, parts as u64 - 1], None, None)?;
        self.session.read_buffer_into(&self.counts, 0, &mut counts)?;
        let is_whole = |(counter, count): (usize, &[u8; 4])| {
            u32::from_le_bytes(*count) as usize == length.saturating_sub(counter).div_ceil(COUNTERS)
        };
        Ok(counts.as_chunks().0.chunks(COUNTERS).map(|part| part.iter().enumerate().all(is_whole)).collect())
    }

    /// Every other part differs from the one before in a single bit, each time in another byte of a vector.
    fn pass_trial(&mut self) -> Result<bool, ApiError> {
        const FIRST: u32 = 0x7fff_f000;
        const WORDS: usize = 4 * (2 * COUNTERS + 3);
        const PARTS: usize = 2 * VECTOR_BYTES + 1;
        let (mut buffer, mut part) = (self.session.blank_buffer(PARTS * 4 * WORDS)?, vec![0; 4 * WORDS]);
        self.count_up(&buffer, FIRST, WORDS)?;
        self.session.read_buffer_into(&buffer, 0, &mut part)?;
        let has_counted =
            (FIRST..).zip(part.as_chunks().0).all(|(number, word)| number.to_le_bytes() == *word);
        let mut parts = part.clone();
        for byte in 0..VECTOR_BYTES {
            parts.extend(&part);
            part[byte * (WORDS / 4 - 1) / (VECTOR_BYTES - 1) * VECTOR_BYTES + byte] ^= 1 << (byte % 8);
            parts.extend(&part);
        }
        self.session.write_buffer(&mut buffer, &parts)?;
        Ok(has_counted && self.repeats(&buffer, PARTS, part.len())? == [true, false].repeat(VECTOR_BYTES))
    }
}
