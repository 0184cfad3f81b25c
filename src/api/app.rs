use std::ops::Deref;
use std::sync::Arc;

use super::limits::ClientLimits;
use crate::metrics::Metrics;
use crate::service::Service;

/// What handlers share.
#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub service: Arc<Service>,
    pub metrics: Arc<Metrics>,
    pub limits: Arc<ClientLimits>,
    /// Handed in, because it is made from the handlers.
    pub openapi: fn() -> &'static str,
}

impl App {
    pub fn new(
        service: Arc<Service>,
        metrics: Arc<Metrics>,
        limits: Arc<ClientLimits>,
        openapi: fn() -> &'static str,
    ) -> App {
        App(Arc::new(Shared { service, metrics, limits, openapi }))
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
