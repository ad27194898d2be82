//! The columns of a frame, whose types say what a file's cells only show.

use super::column::Content;
use super::values::Values;
use indubi_logic::{Domain, Value};
use indubi_sheet::{Categories, Series, Spellings};

pub(super) fn content(series: &Series) -> Content {
    match series {
        Series::Truths(_) => Content::Truth,
        Series::Times(_) => Content::Dates(None),
        _ if series.is_numeric() => Content::Numbers,
        _ => Content::Categories,
    }
}

/// Whether it has nothing but gaps.
pub(super) fn is_empty(series: &Series) -> bool {
    match series {
        Series::Categories(categories) => categories.iter().all(|name| name.is_none_or(str::is_empty)),
        _ => (0..series.len()).all(|row| series.number(row).is_none()),
    }
}

/// Whether it holds a number that is not whole, as no id is.
pub(super) fn has_fractions(series: &Series) -> bool {
    matches!(series, Series::Numbers(all) if all.iter().any(|number| number.fract().abs() > 0.0))
}

/// Its values as this content has them. `None` if a model takes it for something else, which only its text can show.
pub(super) fn values(series: &Series, content: Content, known: &[Value]) -> Option<Values> {
    let numbers = (0..series.len()).map(|row| series.number(row));
    match (series, content) {
        (Series::Categories(categories), Content::Categories) => Some(spelled(&without_blank(categories), known)),
        _ if !series.is_numeric() => None,
        (_, Content::Categories) => None,
        (Series::Numbers(all), Content::Numbers) => Some(Values::Numbers(all.clone())),
        (_, Content::Numbers | Content::Dates(_)) => {
            Some(Values::Numbers(numbers.map(|number| number.unwrap_or(f64::NAN)).collect()))
        }
        // An array has one type for all its columns, so truth values come as 0 and 1.
        (_, Content::Truth) => (numbers.clone().flatten().all(|number| number == 0.0 || number == 1.0))
            .then(|| Values::Truths(numbers.map(|number| number.map(|it| it == 1.0)).collect())),
    }
}

/// Each name as a value of its own, in the spelling that a model knows it by.
pub(super) fn spelled(categories: &Categories, known: &[Value]) -> Values {
    let spellings = Spellings::default().with_known(known.iter().map(Value::text));
    let by_text: hashbrown::HashMap<String, &Value> = known.iter().map(|value| (value.text(), value)).collect();
    let value = |name: &String| {
        let usual = spellings.get(name);
        by_text.get(usual).map_or_else(|| usual.into(), |&value| value.clone())
    };
    Values::Categories { spelled: categories.names().iter().map(value).collect(), rows: categories.codes().to_vec() }
}

/// The domain of categories that have an order.
pub(super) fn ordinal_domain(series: &Series) -> Option<Domain> {
    let Series::Categories(categories) = series else { return None };
    let names = categories.names().iter().map(String::as_str).filter(|name| !name.is_empty());
    categories.is_ordered().then(|| Domain::ordinal(names).ok())?
}

/// With a gap for the empty name, which the language keeps for "none of these".
fn without_blank(categories: &Categories) -> Categories {
    let code = |(&code, name): (&u32, Option<&str>)| if name == Some("") { u32::MAX } else { code };
    Categories::new(categories.names().to_vec(), categories.codes().iter().zip(categories.iter()).map(code).collect())
}
