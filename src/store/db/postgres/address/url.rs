//! A URL's parts, as the parameters that they stand for. It is libpq's grammar, which a URL library
//! cannot read: the host may be empty, or a list.

use percent_encoding::percent_decode_str;

use super::parameters;

const ADVICE: &str =
    "use postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any of @ / ? in the password percent-encoded";

/// A password with a stray `@`, `/` or `?` spills into the other parts, which get printed. So wherever that may
/// have happened, the URL is refused and nothing of it is quoted.
pub fn split(url: &str) -> Result<Vec<(String, String)>, String> {
    let (_, rest) = url.trim().split_once("://").ok_or(ADVICE)?;
    let (credentials, rest) = split_credentials(rest);
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (servers, database) = rest.split_once('/').unwrap_or((rest, ""));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    if user.contains('?') || database.contains('@') {
        return Err(ADVICE.into());
    }
    let servers: Vec<_> = servers.split(',').map(split_port).collect::<Option<_>>().ok_or(ADVICE)?;
    let (hosts, ports): (Vec<_>, Vec<_>) = servers.into_iter().unzip();
    let (hosts, ports) = (hosts.join(","), if ports.concat().is_empty() { String::new() } else { ports.join(",") });

    let mut pairs = Vec::new();
    let database = database.trim_start_matches('/');
    for (name, text) in
        [("user", user), ("password", password), ("host", &hosts), ("port", &ports), ("dbname", database)]
    {
        if !text.is_empty() {
            let value = percent_decode_str(text).decode_utf8().map_err(|_| format!("the {name} is not UTF-8"))?;
            pairs.push((name.into(), value.into()));
        }
    }
    let given = Vec::from_iter(form_urlencoded::parse(query.as_bytes()).into_owned());
    if query.contains('@') && !given.iter().all(|(name, _)| parameters::is_known(name)) {
        return Err(ADVICE.into());
    }
    pairs.extend(given);
    Ok(pairs)
}

fn split_credentials(text: &str) -> (&str, &str) {
    let before_path = text.split('/').next().unwrap_or_default();
    let Some(first) = before_path.find('@') else { return ("", text) };
    let end = before_path[first..].find('?').map_or(before_path.len(), |query| first + query);
    let last = before_path[..end].rfind('@').unwrap_or(first);
    (&text[..last], &text[last + 1..])
}

fn split_port(server: &str) -> Option<(&str, &str)> {
    let (host, port) = match server.strip_prefix('[') {
        Some(bracketed) => match bracketed.split_once(']')? {
            (host, "") => (host, ""),
            (host, port) => (host, port.strip_prefix(':')?),
        },
        None => server.split_once(':').unwrap_or((server, "")),
    };
    port.bytes().all(|byte| byte.is_ascii_digit()).then_some((host, port))
}
