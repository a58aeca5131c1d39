//! The bytes of plain values. `docs/commands.md` describes them.

use crate::error::{Error, ErrorKind, Result};

/// A value with a byte form. A released form never changes, since recordings keep it.
pub(crate) trait Wire: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(input: &mut Input) -> Result<Self>;
}

/// Untrusted bytes that are yet to be read. Errors give the cause alone, and the caller adds the place.
pub(crate) struct Input<'a> {
    pub rest: &'a [u8],
}

pub(crate) fn fault(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadCommand, cause)
}

pub(crate) fn unknown_tag(what: &str, tag: u8) -> Error {
    fault(format!("{what} has the tag {tag}, which this release does not know"))
}

impl<'a> Input<'a> {
    pub fn read<T: Wire>(&mut self) -> Result<T> {
        T::read(self)
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| fault("the bytes end early"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    /// The length of a list. Every item takes a byte or more, so a false one allocates nothing.
    pub fn length(&mut self) -> Result<usize> {
        Some(self.read()?).filter(|&length| length <= self.rest.len()).ok_or_else(|| fault("the bytes end early"))
    }
}

/// Gives a struct its form: the needed fields, then each option that differs from `$plain` after its tag, then 0. So a
/// new option takes a new tag, and leaves all older bytes as they are. Every field must be listed, be it as one that
/// no caller can set. `$tidy` restores what the builders ensure.
macro_rules! wire_struct {
    ($name:ident { $($needed:ident),* } $(without $private:ident)? = $plain:expr, { $($tag:literal => $option:ident),* $(,)? } $(, $tidy:expr)?) => {
        impl Wire for $name {
            fn write(&self, out: &mut Vec<u8>) {
                let Self { $($needed,)* $($option,)* $($private: _)? } = self;
                $($needed.write(out);)*
                $(let $needed = Clone::clone($needed);)*
                let plain = $plain;
                $(if *$option != plain.$option {
                    out.push($tag);
                    $option.write(out);
                })*
                out.push(0);
            }

            fn read(input: &mut Input) -> Result<Self> {
                $(let $needed = input.read()?;)*
                let (mut value, mut tag) = ($plain, input.read::<u8>()?);
                $(if tag == $tag {
                    (value.$option, tag) = (input.read()?, input.read()?);
                })*
                $(let value = $tidy(value);)?
                if tag == 0 { Ok(value) } else { Err(unknown_tag(concat!("an option of `", stringify!($name), "`"), tag)) }
            }
        }
    };
}

/// Gives an enum its form: a tag, and the variant's value if it has one.
macro_rules! wire_enum {
    ($name:ident { $($tag:literal => $variant:ident $(($value:ident))?),* $(,)? }) => {
        impl Wire for $name {
            fn write(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $(($value))? => {
                        out.push($tag);
                        $($value.write(out);)?
                    })*
                }
            }

            fn read(input: &mut Input) -> Result<Self> {
                match input.read::<u8>()? {
                    $($tag => {
                        $(let $value = input.read()?;)?
                        Ok(Self::$variant $(($value))?)
                    })*
                    tag => Err(unknown_tag(concat!("a value of `", stringify!($name), "`"), tag)),
                }
            }
        }
    };
}

/// Gives types the forms of others that they convert to and from.
macro_rules! wire_as {
    ($($name:ty as $form:ty: $to:expr, $from:expr;)*) => {$(
        impl Wire for $name {
            fn write(&self, out: &mut Vec<u8>) {
                let to: fn(&Self) -> $form = $to;
                to(self).write(out);
            }

            fn read(input: &mut Input) -> Result<Self> {
                let from: fn($form) -> Option<Self> = $from;
                from(input.read()?).ok_or_else(|| fault(concat!("a value is out of range for `", stringify!($name), "`")))
            }
        }
    )*};
}

pub(crate) use {wire_as, wire_enum, wire_struct};

wire_as! {
    bool as u8: |&flag| flag.into(), |byte| (byte <= 1).then_some(byte == 1);
    u32 as u64: |&number| number.into(), |number| number.try_into().ok();
    i32 as u32: |&number| (number << 1 ^ number >> 31).cast_unsigned(), |bits| Some((bits >> 1 ^ (bits & 1).wrapping_neg()).cast_signed());
    usize as u64: |&number| number as u64, |number| number.try_into().ok();
}

impl Wire for u8 {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    fn read(input: &mut Input) -> Result<Self> {
        input.array().map(|[byte]| byte)
    }
}

/// Seven bits a byte from the lowest up, with the top bit set in all but the last.
impl Wire for u64 {
    fn write(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    fn read(input: &mut Input) -> Result<Self> {
        let mut number = 0_u128;
        for shift in (0..Self::BITS).step_by(7) {
            let byte: u8 = input.read()?;
            number |= u128::from(byte & 0x7F) << shift;
            if let (..0x80, Ok(number)) = (byte, number.try_into()) {
                return Ok(number);
            }
        }
        Err(fault("a number is too large"))
    }
}

impl Wire for f32 {
    /// The sign of a zero can differ between platforms, and never matters.
    fn write(&self, out: &mut Vec<u8>) {
        out.extend((self + 0.0).to_le_bytes());
    }

    fn read(input: &mut Input) -> Result<Self> {
        Some(Self::from_le_bytes(input.array()?))
            .filter(|number| number.is_finite())
            .ok_or_else(|| fault("a number is not finite"))
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(input: &mut Input) -> Result<Self> {
        input.read::<bool>()?.then(|| input.read()).transpose()
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(input: &mut Input) -> Result<Self> {
        Ok((input.read()?, input.read()?))
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|value| value.write(out));
    }

    fn read(input: &mut Input) -> Result<Self> {
        let values = (0..N).map(|_| input.read()).collect::<Result<Vec<T>>>()?;
        values.try_into().map_err(|_| fault("the bytes end early"))
    }
}

/// A value that lists are made of. It may be shorter there, by what it shares with the one before it.
pub(crate) trait Listed: Wire {
    fn write_after(&self, _before: &Self, out: &mut Vec<u8>) {
        self.write(out);
    }

    fn read_after(_before: &Self, input: &mut Input) -> Result<Self> {
        input.read()
    }
}

impl Listed for u32 {}

impl<T: Listed> Wire for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        self.first().into_iter().for_each(|first| first.write(out));
        self.windows(2).for_each(|pair| pair[1].write_after(&pair[0], out));
    }

    fn read(input: &mut Input) -> Result<Self> {
        let mut values = Self::new();
        for _ in 0..input.length()? {
            values.push(match values.last() {
                Some(before) => T::read_after(before, input),
                None => input.read(),
            }?);
        }
        Ok(values)
    }
}

impl<T: Wire> Wire for Box<T> {
    fn write(&self, out: &mut Vec<u8>) {
        T::write(self, out);
    }

    fn read(input: &mut Input) -> Result<Self> {
        input.read().map(Self::new)
    }
}

impl Wire for String {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        out.extend(self.bytes());
    }

    /// It may end up in a message, so it holds nothing that a terminal would act on.
    fn read(input: &mut Input) -> Result<Self> {
        let length = input.length()?;
        let text = str::from_utf8(input.bytes(length)?).ok().filter(|text| !text.contains(char::is_control));
        text.map(str::to_owned).ok_or_else(|| fault("a name is not plain text"))
    }
}
