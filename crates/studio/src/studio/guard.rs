//! Lets only the user's own browser in.

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::io;

/// The secret in the address.
#[derive(Clone)]
pub(super) struct Token(pub String);

impl Token {
    pub fn new() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// Takes the same time wherever the two differ.
    fn is(&self, given: &str) -> bool {
        given.len() == self.0.len() && given.bytes().zip(self.0.bytes()).fold(0, |any, (a, b)| any | (a ^ b)) == 0
    }
}

pub(super) async fn guard(State(token): State<Token>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&token, &request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(token: &Token, request: &Request) -> Option<&'static str> {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Any port will do, so that the studio can be reached through a tunnel.
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    let mut origins = request.headers().get_all(header::ORIGIN).iter();
    let mut given = request.uri().query().unwrap_or_default().split('&').filter_map(|it| it.strip_prefix("token="));
    if !matches!(name, "127.0.0.1" | "localhost") {
        Some("The studio answers only at 127.0.0.1 and localhost. Open the address that it printed.")
    } else if origins.any(|origin| *origin != format!("http://{host}")) {
        Some("The studio answers only its own page. Open the address that it printed.")
    } else if !given.next().is_some_and(|given| token.is(given)) {
        Some("The token is missing or from an earlier run. Open the whole address that the studio printed.")
    } else {
        None
    }
}
