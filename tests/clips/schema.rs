//! The schema and the parser agree, but for what a schema cannot see: names, counts of components, and layout.

use regex_lite::Regex;
use serde_json::{Value, json};

use super::{SAMPLE, parse, ready_clips};

fn schema() -> Value {
    serde_json::from_str(include_str!("../../clips/clip.schema.json")).expect("it is JSON")
}

/// It knows the keywords that the schema uses, and fails on any other.
fn satisfies(value: &Value, schema: &Value, root: &Value) -> bool {
    let holds = |value: &Value, schema: &Value| satisfies(value, schema, root);
    let (items, entries) = (|| value.as_array().into_iter().flatten(), || value.as_object().into_iter().flatten());
    let Some(keywords) = schema.as_object() else { return schema == true };
    keywords.iter().all(|(keyword, given)| {
        let (listed, limit) =
            (|| given.as_array().map_or(std::slice::from_ref(given), |list| list).iter(), given.as_f64());
        let (number, length) = (value.as_f64(), value.as_array().map(|list| list.len() as f64));
        match keyword.as_str() {
            "$schema" | "title" | "description" | "examples" | "definitions" => true,
            "$ref" => holds(value, given.as_str().and_then(|path| root.pointer(&path[1..])).expect("it is defined")),
            "type" => listed().any(|name| has_type(value, name.as_str().expect("a type has a name"))),
            "const" | "enum" => listed().any(|allowed| allowed == value),
            "allOf" => listed().all(|schema| holds(value, schema)),
            "anyOf" => listed().any(|schema| holds(value, schema)),
            "oneOf" => listed().filter(|schema| holds(value, schema)).count() == 1,
            "not" => !holds(value, given),
            "minimum" => number.is_none() || number >= limit,
            "exclusiveMinimum" => number.is_none() || number > limit,
            "maximum" => number <= limit,
            "pattern" => value
                .as_str()
                .zip(given.as_str())
                .is_none_or(|(text, pattern)| Regex::new(pattern).expect("it is one").is_match(text)),
            "items" => items().all(|item| holds(item, given)),
            "minItems" => length.is_none() || length >= limit,
            "maxItems" => length <= limit,
            "required" => !value.is_object() || listed().all(|key| entries().any(|(present, _)| key == present)),
            "maxProperties" => Some(entries().count() as f64) <= limit,
            "propertyNames" => entries().all(|(key, _)| holds(&json!(key), given)),
            "properties" => entries().all(|(key, item)| given.get(key).is_none_or(|schema| holds(item, schema))),
            "additionalProperties" => {
                entries().all(|(key, item)| schema["properties"].get(key).is_some() || holds(item, given))
            }
            other => panic!("{other} is not checked"),
        }
    })
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

fn validator() -> impl Fn(&Value) -> bool {
    let schema = schema();
    move |clip| satisfies(clip, &schema, &schema)
}

fn sample() -> Value {
    serde_json::from_str(SAMPLE.split_once('\n').expect("it opens with a comment").1).expect("it is JSON")
}

fn refusal(clip: &Value) -> Option<String> {
    parse(clip.to_string().as_bytes()).err()
}

/// The JSON pointers of all the objects in a value.
fn objects(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(nth, item)| objects(item, format!("{pointer}/{nth}"), found))
        }
        Value::Object(entries) => {
            entries.iter().for_each(|(key, item)| objects(item, format!("{pointer}/{key}"), found));
            found.push(pointer);
        }
        _ => {}
    }
}

#[test]
fn the_clips_that_are_shipped_are_valid() {
    let is_valid = validator();
    assert!(is_valid(&sample()));
    ready_clips().iter().for_each(|text| assert!(is_valid(&serde_json::from_str(text).expect("it is JSON")), "{text}"));
}

/// Each side's keys are read from it: the parser's from its message about an unknown one.
#[test]
fn each_kind_of_step_takes_the_same_keys() {
    let (schema, mut places) = (schema(), Vec::new());
    objects(&sample(), String::new(), &mut places);
    let sorted = |mut keys: Vec<String>| (keys.sort(), keys).1;
    let listed = |keys: &Value| sorted(serde_json::from_value(keys.clone()).expect("they are text"));
    let kinds = schema["definitions"]["step"]["oneOf"].as_array().expect("it lists the kinds of step");
    let mut expected: Vec<_> = kinds.iter().map(|kind| listed(&kind["propertyNames"]["enum"])).collect();
    let mut actual: Vec<_> = places
        .iter()
        .filter_map(|place| {
            let mut clip = sample();
            clip.pointer_mut(place)?["unheard"] = json!(1);
            let keys = refusal(&clip)?.split_once("a step with")?.1.split_once(" takes ")?.1.to_string();
            Some(listed(&serde_json::from_str(&format!("[{keys}]")).expect("they are quoted")))
        })
        .collect();
    expected.sort();
    actual.sort();
    actual.dedup();
    assert_eq!(actual, expected);
}

#[test]
fn they_refuse_the_same_changes_to_the_sample() {
    // These are about what a value means, or about other parts of the file.
    const UNSEEN: [&str; 16] = [
        "the clip has no",
        "has no label",
        "components",
        "cannot read the",
        "cannot be a label",
        "endless",
        "in order of time",
        "already",
        "not a type of",
        "a pace or a rest distance needs",
        "cannot go together",
        "a stagger needs",
        "a leg has",
        "is a colour",
        "a timeline has no ease",
        "spring goes straight",
    ];
    let (is_valid, mut places, mut refused) = (validator(), Vec::new(), 0);
    objects(&sample(), String::new(), &mut places);
    let others = [json!(null), json!(true), json!(-1), json!(0.5), json!("linear"), json!([]), json!({})];
    for place in places {
        let keys = sample().pointer(&place).and_then(Value::as_object).expect("it is one").clone();
        for (key, other) in
            keys.keys().flat_map(|key| others.iter().map(Some).chain([None]).map(move |other| (key, other)))
        {
            let mut clip = sample();
            let object = clip.pointer_mut(&place).and_then(Value::as_object_mut).expect("it is one");
            match other {
                Some(other) => object.insert(key.clone(), other.clone()),
                None => object.remove(key),
            };
            let refusal = refusal(&clip);
            let is_unseen = refusal.as_ref().is_some_and(|message| UNSEEN.iter().any(|cause| message.contains(cause)));
            assert!(is_unseen || is_valid(&clip) == refusal.is_none(), "{place}/{key} as {other:?}: {refusal:?}");
            refused += usize::from(refusal.is_some() && !is_unseen);
        }
    }
    assert!(refused > 500, "only {refused} were compared");
}
