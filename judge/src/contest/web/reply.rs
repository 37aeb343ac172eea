//! What handlers answer with.

use crate::error::Error;
use crate::text::one_line;
use askama::Template;
use axum::body::Bytes;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE, ETAG};
use axum::response::{IntoResponse, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub type Reply<T> = Result<T, Refusal>;

/// A request that is not carried out. The guard words it as a page or as JSON.
#[derive(Clone)]
pub struct Refusal {
    pub status: StatusCode,
    pub message: String,
    pub retry_seconds: Option<u64>,
    /// For the host's eyes only.
    pub host_fault: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Refusal {
        Refusal { status, message: message.into(), retry_seconds: None, host_fault: None }
    }

    pub fn bad(message: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::FORBIDDEN, message)
    }

    pub fn conflict(message: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::CONFLICT, message)
    }

    pub fn wrong_method() -> Refusal {
        Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "This address is no page. Use the menu.")
    }

    pub fn not_found() -> Refusal {
        Refusal::new(StatusCode::NOT_FOUND, "There is nothing at this address.")
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Input(cause) => Refusal::bad(one_line(cause)),
            fault => {
                let message = "The server could not do this. Try again, and tell the jury.";
                Refusal {
                    host_fault: Some(fault.to_string()),
                    ..Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
                }
            }
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

/// A body with a tag, so that a page that asks again is told only that nothing has changed.
#[derive(Clone)]
pub struct Document {
    media_type: &'static str,
    tag: String,
    body: Bytes,
}

impl Document {
    pub fn new(media_type: &'static str, body: impl Into<Bytes>) -> Document {
        let body = body.into();
        Document { media_type, tag: format!("\"{}\"", &blake3::hash(&body).to_hex()[..32]), body }
    }

    pub fn page(page: impl Template) -> Document {
        Document::new("text/html; charset=utf-8", page.to_string())
    }

    /// To be saved under `name`, and never shown as a page of this site.
    pub fn download(self, name: &str) -> Response {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
        let name = utf8_percent_encode(name, ESCAPED);
        let disposition = format!("attachment; filename=\"{name}\"; filename*=UTF-8''{name}");
        ([(CONTENT_DISPOSITION, disposition)], self).into_response()
    }
}

impl IntoResponse for Document {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, self.media_type), (ETAG, &self.tag)], self.body).into_response()
    }
}
