//! What a handler takes and gives. Its types both serve the request and describe it, so the two cannot differ.

use std::marker::PhantomData;

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use schemars::{JsonSchema, Schema, generate::SchemaSettings};
use serde::{Serialize, de::DeserializeOwned};

use crate::app::{
    Result,
    web::request::{Call, Fields, Route},
};

#[derive(Clone, Copy)]
pub(super) enum Method {
    Get,
    Post,
    Put,
    Delete,
}

/// One route of the API.
pub(super) struct Operation {
    pub method: Method,
    pub path: &'static str,
    pub summary: &'static str,
    pub route: Route,
    pub shape: fn() -> Shape,
}

pub(super) struct Shape {
    pub takes: Takes,
    pub gives: Gives,
}

pub(super) enum Takes {
    Nothing,
    Query(Schema),
    Body(Schema),
}

pub(super) enum Gives {
    Json(Schema),
    /// Server-sent events, each of which holds such JSON.
    Events(Schema),
}

/// The answer to any request that was not served.
#[derive(Serialize, JsonSchema)]
pub struct Failure {
    pub error: String,
}

/// A request's body, or an answer.
pub(super) struct Json<T>(pub T);
/// What the address holds after its `?`.
pub(super) struct Query<T>(pub T);
/// The answer when something new has been stored.
pub(super) struct Created<T>(pub T);
/// A response that goes on sending `T`s.
pub(super) struct Events<T>(pub Response, pub PhantomData<T>);

pub(super) trait FromQuery: Sized {
    fn from_query(query: &Fields) -> Result<Self>;
}

pub(super) trait Input: Sized {
    fn read(call: &Call) -> Result<Self>;
    fn describe() -> Takes;
}

pub(super) trait Answer {
    fn respond(self) -> Response;
    fn describe() -> Gives;
}

pub(super) fn serve<I: Input, A: Answer>(call: &Call, handler: fn(&Call, I) -> Result<A>) -> Result<Response> {
    Ok(handler(call, I::read(call)?)?.respond())
}

pub(super) fn shape_of<I: Input, A: Answer>(_handler: fn(&Call, I) -> Result<A>) -> Shape {
    Shape { takes: I::describe(), gives: A::describe() }
}

/// A schema that stands alone, as one inside an OpenAPI document must.
fn schema_of<T: JsonSchema>(mut settings: SchemaSettings) -> Schema {
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    settings.into_generator().into_root_schema_for::<T>()
}

fn request_schema<T: JsonSchema>() -> Schema {
    schema_of::<T>(SchemaSettings::draft2020_12().for_deserialize())
}

pub(super) fn answer_schema<T: JsonSchema>() -> Schema {
    schema_of::<T>(SchemaSettings::draft2020_12().for_serialize())
}

impl Input for () {
    fn read(_: &Call) -> Result<Self> {
        Ok(())
    }

    fn describe() -> Takes {
        Takes::Nothing
    }
}

impl<T: DeserializeOwned + JsonSchema> Input for Json<T> {
    fn read(call: &Call) -> Result<Self> {
        call.json().map(Self)
    }

    fn describe() -> Takes {
        Takes::Body(request_schema::<T>())
    }
}

impl<T: FromQuery + JsonSchema> Input for Query<T> {
    fn read(call: &Call) -> Result<Self> {
        T::from_query(&call.query).map(Self)
    }

    fn describe() -> Takes {
        Takes::Query(request_schema::<T>())
    }
}

impl<T: Serialize + JsonSchema> Answer for Json<T> {
    fn respond(self) -> Response {
        axum::Json(self.0).into_response()
    }

    fn describe() -> Gives {
        Gives::Json(answer_schema::<T>())
    }
}

impl<T: Serialize + JsonSchema> Answer for Created<T> {
    fn respond(self) -> Response {
        (StatusCode::CREATED, axum::Json(self.0)).into_response()
    }

    fn describe() -> Gives {
        Gives::Json(answer_schema::<T>())
    }
}

impl<T: JsonSchema> Answer for Events<T> {
    fn respond(self) -> Response {
        self.0
    }

    fn describe() -> Gives {
        Gives::Events(answer_schema::<T>())
    }
}
