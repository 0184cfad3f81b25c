//! The form in which an answer is wanted.

use super::{Query, extractor};
use crate::api::format::Format;
use crate::api::input::fields;
use crate::game::Labels;

fields! {
    struct Labelling -> Labels {
        /// In text and in a picture, shows the letters and numbers that name the cells.
        labels: bool,
    }
    => if labels == Some(true) { Labels::With } else { Labels::Without }
}

extractor!(
    Format,
    |parts, app| match Format::wanted(&parts.headers) {
        Format::Json => Ok(Format::Json),
        Format::Text(_) => Ok(Format::Text(Query::<Labelling>::from_request_parts(parts, app).await?.0)),
    },
    |operation| operation.has_text_form = true
);
