//! What a declaration says: the names that may be sent, and their schemas.

use serde_json::{Map, Value as Json, json};

/// The OpenAPI document's named schemas.
pub type Schemas = Map<String, Json>;

pub struct Shape {
    pub name: &'static str,
    pub description: &'static str,
    pub fields: &'static [Declared],
    /// Shapes whose fields stand beside these.
    pub parts: &'static [&'static Shape],
    /// More keywords for its schema, such as `examples`.
    pub keywords: fn() -> Json,
}

pub struct Declared {
    pub name: &'static str,
    pub description: &'static str,
    pub is_required: bool,
    /// Whether a form or a query may give it several times.
    pub may_repeat: bool,
    /// Whether they give it as `name[key]=value`.
    pub has_keys: bool,
    pub schema: fn(&mut Schemas) -> Json,
}

impl Shape {
    pub fn find(&self, name: &str) -> Option<&'static Declared> {
        let own = self.fields.iter().find(|field| field.name == name);
        own.or_else(|| self.parts.iter().find_map(|part| part.find(name)))
    }

    pub fn all(&self) -> Vec<&'static Declared> {
        self.fields.iter().chain(self.parts.iter().flat_map(|part| part.all())).collect()
    }

    /// Adds its schema to `schemas`, and gives a reference to that.
    pub fn reference(&self, schemas: &mut Schemas) -> Json {
        let fields = self.all();
        let properties: Schemas = fields.iter().map(|field| (field.name.into(), field.property(schemas))).collect();
        let mut schema = json!({"type": "object", "properties": properties, "additionalProperties": false});
        let required: Vec<_> = fields.iter().filter(|field| field.is_required).map(|field| field.name).collect();
        if !required.is_empty() {
            schema["required"] = json!(required);
        }
        schemas.insert(self.name.into(), with_keywords(described(schema, self.description), (self.keywords)()));
        json!({"$ref": format!("#/components/schemas/{}", self.name)})
    }

    /// Its fields as the parameters of a query.
    pub fn parameters(&self, schemas: &mut Schemas) -> Vec<Json> {
        let parameter = |field: &Declared| {
            let Declared { name, is_required, .. } = field;
            let schema = (field.schema)(schemas);
            let parameter = json!({"name": name, "in": "query", "required": is_required, "schema": schema});
            let listing = match field {
                Declared { may_repeat: true, .. } => json!({"explode": false}),
                Declared { has_keys: true, .. } => json!({"style": "deepObject", "explode": true}),
                _ => json!({}),
            };
            with_keywords(described(parameter, field.description), listing)
        };
        self.all().into_iter().map(parameter).collect()
    }
}

impl Declared {
    /// Null means the same as absent.
    fn property(&self, schemas: &mut Schemas) -> Json {
        let mut schema = (self.schema)(schemas);
        match schema.get_mut("type") {
            _ if self.is_required => {}
            Some(Json::Array(types)) => types.push(json!("null")),
            Some(single) => *single = json!([single, "null"]),
            None => schema = json!({"oneOf": [schema, {"type": "null"}]}),
        }
        described(schema, self.description)
    }
}

pub fn with_keywords(mut schema: Json, keywords: Json) -> Json {
    if let (Some(schema), Json::Object(keywords)) = (schema.as_object_mut(), keywords) {
        schema.extend(keywords);
    }
    schema
}

fn described(mut schema: Json, doc_comment: &str) -> Json {
    if !doc_comment.is_empty() {
        schema["description"] = json!(doc_comment.trim());
    }
    schema
}
