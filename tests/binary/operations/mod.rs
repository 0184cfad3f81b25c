mod limits;
mod nginx;
mod settings;
mod shutdown;
mod telemetry;
