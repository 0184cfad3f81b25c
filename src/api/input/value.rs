use compact_str::CompactString;

pub type Entries = Vec<(CompactString, Value)>;

/// A parsed body or query. Unlike `serde_json::Value`, it keeps a repeated name, so that it can be refused.
#[derive(Debug, PartialEq)]
pub enum Value {
    Null,
    Boolean(bool),
    /// Saturated, so that a huge number is simply out of range.
    Integer(i64),
    Fraction,
    Text(CompactString),
    List(Vec<Value>),
    Object(Entries),
    /// A form's value whose percent-escapes spell no text.
    Garbled,
}

impl Value {
    /// Takes `2`, `2.0` and `"2"` alike.
    pub fn integer(&self) -> Option<i64> {
        match self {
            Value::Integer(integer) => Some(*integer),
            Value::Text(text) => parse_integer(text),
            _ => None,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Value::Null => "null",
            Value::Boolean(_) => "true or false",
            Value::Integer(_) => "a number",
            Value::Fraction => "a fraction",
            Value::Text(_) => "text",
            Value::List(_) => "a list",
            Value::Object(_) => "an object",
            Value::Garbled => "bytes that are not percent-encoded UTF-8",
        }
    }

    /// Adds the entries for which this object has no value, and returns their names.
    pub fn fill_from(&mut self, mut others: Entries) -> Vec<CompactString> {
        let Value::Object(entries) = self else { return Vec::new() };
        if others.is_empty() {
            return Vec::new();
        }
        let mut names = Vec::from_iter(others.iter().map(|(name, _)| name.clone()));
        names.sort_unstable();
        names.dedup();
        names.retain(|name| !entries.iter().any(|(given, value)| given == name && *value != Value::Null));
        entries.retain(|(name, _)| !names.contains(name));
        others.retain(|(name, _)| names.contains(name));
        entries.extend(others);
        names
    }

    /// The same bytes for valid bodies that differ only in spacing, order or nulls. Stored hashes depend on them.
    pub fn canonical(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(64);
        self.write_canonical(&mut bytes);
        bytes
    }

    fn write_canonical(&self, out: &mut Vec<u8>) {
        fn write_text(out: &mut Vec<u8>, text: &str) {
            out.push(b'"');
            out.extend((text.len() as u32).to_be_bytes());
            out.extend(text.as_bytes());
        }
        match self {
            Value::Null | Value::Fraction | Value::Garbled => out.push(b'?'),
            Value::Boolean(truth) => write_text(out, if *truth { "true" } else { "false" }),
            Value::Integer(integer) => write_text(out, &integer.to_string()),
            Value::Text(text) => write_text(out, text),
            Value::List(items) => {
                out.push(b'[');
                items.iter().for_each(|item| item.write_canonical(out));
                out.push(b']');
            }
            Value::Object(entries) => {
                let mut entries: Vec<_> = entries.iter().filter(|(_, value)| *value != Value::Null).collect();
                entries.sort_by_key(|(name, _)| name);
                out.push(b'{');
                for (name, value) in entries {
                    write_text(out, name);
                    value.write_canonical(out);
                }
                out.push(b'}');
            }
        }
    }
}

/// Digits, with any sign, padding or `.0`.
fn parse_integer(text: &str) -> Option<i64> {
    let text = text.trim();
    let (whole, zeros) = text.split_once('.').unwrap_or((text, "0"));
    let digits = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    let is_run_of = |run: &str, test: fn(u8) -> bool| !run.is_empty() && run.bytes().all(test);
    let saturated = if whole.starts_with('-') { i64::MIN } else { i64::MAX };
    (is_run_of(digits, |byte| byte.is_ascii_digit()) && is_run_of(zeros, |byte| byte == b'0'))
        .then(|| whole.parse().unwrap_or(saturated))
}
