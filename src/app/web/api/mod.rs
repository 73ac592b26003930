//! The JSON API under `/api/v1`.

mod advice;
mod campaigns;
mod characters;
mod openapi;
mod operation;
mod rolls;
mod routes;
mod rules;
mod simulation;
mod tables;

pub use self::{operation::Failure, routes::routes};
