mod alerts;
mod backup;
mod environment;
mod limits;
mod nginx;
mod settings;
mod shutdown;
mod telemetry;
