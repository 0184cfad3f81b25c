mod alerts;
mod backup;
mod connections;
mod environment;
mod limits;
#[cfg(target_os = "linux")]
mod memory;
mod nginx;
mod settings;
mod shutdown;
mod telemetry;
