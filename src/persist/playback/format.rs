//! The bytes of saved playback, version 1. docs/saves.md describes them. They are stored data: a change needs a new
//! version, and this one must still be read.

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::error::{Result, ensure, error};
use crate::math::value::{Format, Numbers, Value};
use crate::motion::SavedDetour;

const MAGIC: [u8; 4] = *b"TWPB";
const VERSION: u32 = 1;

/// The magic, the version and the length come first, and the check last.
const OPENING: usize = 12;
const CHECK: usize = 4;

pub static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Writes fields or reads them, so that each record is described once for both.
pub enum Coder<'a> {
    Writing(&'a mut dyn FnMut(&[u8])),
    Reading(&'a [u8]),
}

/// Hands all the bytes to `output`, in pieces. `body` has to write the same each time.
pub fn write(output: &mut dyn FnMut(&[u8]), body: &dyn Fn(&mut Coder) -> Result) -> Result {
    let (length, mut digest) = (length(body)?, CRC.digest());
    let mut checked = |bytes: &[u8]| {
        digest.update(bytes);
        output(bytes)
    };
    [MAGIC, VERSION.to_le_bytes(), length.to_le_bytes()].iter().for_each(|field| checked(field));
    body(&mut Coder::Writing(&mut checked))?;
    output(&digest.finalize().to_le_bytes());
    Ok(())
}

pub fn length(body: &dyn Fn(&mut Coder) -> Result) -> Result<u32> {
    let mut length = (OPENING + CHECK) as u64;
    body(&mut Coder::Writing(&mut |bytes| length += bytes.len() as u64))?;
    length
        .try_into()
        .map_err(|_| error!(TWEEN_ERROR_LIMIT, "the playback would take {length} bytes, and 4 GB is the most"))
}

/// The body of bytes that are whole and undamaged.
pub fn open(bytes: &[u8]) -> Result<&[u8]> {
    let is_playback = bytes.iter().zip(MAGIC).all(|(&byte, wanted)| byte == wanted);
    ensure!(is_playback, TWEEN_ERROR_DAMAGED, "these bytes are not saved playback");
    let Some(([_, version, length, ..], (checked, check))) = Some(bytes.as_chunks().0).zip(bytes.split_last_chunk())
    else {
        return Err(error!(TWEEN_ERROR_DAMAGED, "the playback is truncated: it has only {} bytes", bytes.len()));
    };
    let (version, length) = (u32::from_le_bytes(*version), u32::from_le_bytes(*length) as usize);
    ensure!(
        length <= bytes.len(),
        TWEEN_ERROR_DAMAGED,
        "the playback is truncated: it has {} of {length} bytes",
        bytes.len()
    );
    ensure!(
        length == bytes.len(),
        TWEEN_ERROR_DAMAGED,
        "the playback is {length} bytes long, but {} are given",
        bytes.len()
    );
    ensure!(
        CRC.checksum(checked) == u32::from_le_bytes(*check),
        TWEEN_ERROR_DAMAGED,
        "the playback is damaged: its check fails"
    );
    ensure!(
        version == VERSION,
        TWEEN_ERROR_UNSUPPORTED,
        "the playback is of version {version}, and this library reads {VERSION}"
    );
    Ok(checked.get(OPENING..).unwrap_or_default())
}

/// For bytes that pass their check, but that no save can have written.
pub fn ensure_possible(is_possible: bool, what: &str) -> Result {
    ensure!(is_possible, TWEEN_ERROR_DAMAGED, "the playback is damaged: {what} is impossible");
    Ok(())
}

impl Coder<'_> {
    pub fn is_finished(&self) -> bool {
        matches!(self, Self::Writing(_) | Self::Reading([]))
    }

    /// `bytes` are one number in this platform's order.
    #[inline(never)]
    fn little_endian(&mut self, bytes: &mut [u8]) -> Result {
        let turn = |bytes: &mut [u8]| {
            if cfg!(target_endian = "big") {
                bytes.reverse()
            }
        };
        turn(bytes);
        match self {
            Self::Writing(output) => output(bytes),
            Self::Reading(rest) => match rest.split_off(..bytes.len()) {
                Some(field) => bytes.copy_from_slice(field),
                None => return ensure_possible(false, "its length"),
            },
        }
        turn(bytes);
        Ok(())
    }

    fn number(&mut self, number: &mut impl bytemuck::Pod) -> Result {
        self.little_endian(bytemuck::bytes_of_mut(number))
    }

    /// They take two bytes, the first flag in the lowest bit.
    fn flags(&mut self, flags: &mut [&mut bool]) -> Result {
        let mut bits = flags.iter().rfold(0u16, |bits, flag| bits << 1 | u16::from(**flag));
        self.number(&mut bits)?;
        flags.iter_mut().enumerate().for_each(|(bit, flag)| **flag = bits >> bit & 1 != 0);
        ensure_possible(bits >> flags.len() == 0, "a flag")
    }

    fn value(&mut self, format: Format, value: &mut Value) -> Result {
        let mut packed = value.pack(format);
        let bytes = &mut bytemuck::cast_slice_mut::<_, u8>(&mut packed)[..format.bytes()];
        bytes.chunks_mut(format.kind().size()).try_for_each(|component| self.little_endian(component))?;
        *value = Value::unpack(format, bytes);
        Ok(())
    }

    fn numbers(&mut self, format: Format, numbers: &mut Numbers) -> Result {
        // A colour without alpha has one all the same while it is being mixed.
        let count = if format.is_color() { 4 } else { format.count() };
        numbers.as_flattened_mut()[..count].iter_mut().try_for_each(|number| self.number(number))
    }
}

/// What is saved about the root as a whole.
#[derive(Clone, Copy, Default)]
pub struct Header {
    pub animations: u32,
    /// It is a check of how the root is built.
    pub structure: u32,
    pub has_moved: bool,
    pub is_paused: bool,
    pub is_reversed: bool,
    pub is_finished: bool,
    pub is_replaced: bool,
    pub speed: f64,
    pub time: f64,
    /// Springs and paces change that of a root that is a tween.
    pub duration: f64,
    /// The playhead comes to this boundary next, going forward. There may be others at its instant.
    pub next: Option<SavedBoundary>,
}

#[derive(Clone, Copy, Default)]
pub struct SavedBoundary {
    /// It is the animation's place among the entries.
    pub animation: u32,
    /// It counts BEGIN, START, END and COMPLETE from 0.
    pub edge: u8,
    pub time: f64,
}

impl Header {
    pub fn code(&mut self, coder: &mut Coder) -> Result {
        let Self {
            animations,
            structure,
            has_moved,
            is_paused,
            is_reversed,
            is_finished,
            is_replaced,
            speed,
            time,
            duration,
            next,
        } = self;
        let mut has_next = next.is_some();
        [animations, structure].into_iter().try_for_each(|number| coder.number(number))?;
        coder.flags(&mut [has_moved, is_paused, is_reversed, is_finished, is_replaced, &mut has_next])?;
        [speed, time, duration].into_iter().try_for_each(|number| coder.number(number))?;
        optional(next, has_next, |next| {
            coder.number(&mut next.animation)?;
            coder.number(&mut next.edge)?;
            coder.number(&mut next.time)
        })
    }
}

/// What is saved about one animation. Only a tween has the values.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub is_killed: bool,
    pub is_invalidated: bool,
    pub has_replaced: bool,
    /// An endless loop has been cut short, and ends with this iteration.
    pub last_iteration: Option<u64>,
    pub reading: Option<Value>,
    pub goal: Option<Value>,
    pub launch: Option<Numbers>,
    pub detour: Option<SavedDetour>,
    /// It is what the target of an additive tween held without its offsets, and with them.
    pub under_offsets: Option<[Value; 2]>,
    /// An incremental loop has been wound on by so many iterations.
    pub wound: Option<i64>,
    /// The host has told the loop to stop.
    pub is_stopping: bool,
    /// It is a killed tween that a restart revives, and so has its values.
    pub is_replaced: bool,
}

impl Entry {
    pub fn code(&mut self, coder: &mut Coder, format: Format) -> Result {
        let Self {
            is_killed,
            is_invalidated,
            has_replaced,
            last_iteration,
            reading,
            goal,
            launch,
            detour,
            under_offsets,
            wound,
            is_stopping,
            is_replaced,
        } = self;
        let mut has = [
            last_iteration.is_some(),
            reading.is_some(),
            goal.is_some(),
            launch.is_some(),
            detour.is_some(),
            under_offsets.is_some(),
            wound.is_some(),
        ];
        let [a, b, c, d, e, f, g] = &mut has;
        coder.flags(&mut [is_killed, is_invalidated, has_replaced, a, b, c, d, e, f, g, is_stopping, is_replaced])?;
        optional(last_iteration, has[0], |last| coder.number(last))?;
        optional(reading, has[1], |reading| coder.value(format, reading))?;
        optional(goal, has[2], |goal| coder.value(format, goal))?;
        optional(launch, has[3], |launch| coder.numbers(format, launch))?;
        optional(detour, has[4], |SavedDetour { iteration, time, eased, start, velocity }| {
            coder.number(iteration)?;
            [time, eased].into_iter().try_for_each(|number| coder.number(number))?;
            [start, velocity].into_iter().try_for_each(|numbers| coder.numbers(format, numbers))
        })?;
        optional(under_offsets, has[5], |values| values.iter_mut().try_for_each(|value| coder.value(format, value)))?;
        optional(wound, has[6], |wound| coder.number(wound))
    }
}

fn optional<T: Default>(field: &mut Option<T>, is_there: bool, code: impl FnOnce(&mut T) -> Result) -> Result {
    if is_there { code(field.get_or_insert_default()) } else { Ok(()) }
}
