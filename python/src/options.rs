//! Keyword arguments. A job takes those that it knows, and any other is then an error.

use crate::errors::InputError;
use indubi::logic::closest;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use std::cell::RefCell;
use std::ops::RangeInclusive;

pub struct Options<'py> {
    given: Bound<'py, PyDict>,
    known: RefCell<Vec<&'static str>>,
}

impl<'py> Options<'py> {
    /// Reads what a job needs of its keywords, and refuses the others.
    pub fn read<T>(given: Bound<'py, PyDict>, read: impl FnOnce(&Self) -> PyResult<T>) -> PyResult<T> {
        let options = Self { given, known: RefCell::default() };
        let (result, known) = (read(&options)?, options.known.borrow());
        let names: Vec<String> = options.given.keys().extract()?;
        let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) else { return Ok(result) };
        Err(PyTypeError::new_err(match closest(unknown, known.iter().copied()) {
            Some(near) => format!("there is no option `{unknown}` here; did you mean `{near}`?"),
            None => format!("there is no option `{unknown}` here; there are {}", known.join(", ")),
        }))
    }

    fn value(&self, name: &'static str) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.known.borrow_mut().push(name);
        Ok(self.given.get_item(name)?.filter(|value| !value.is_none()))
    }

    /// `wanted` says what it should be, for the message. `None` is as good as not given.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &'static str, wanted: &str) -> PyResult<Option<T>> {
        let extract =
            |value: Bound<'py, PyAny>| value.extract().map_err(|_| PyTypeError::new_err(refusal(name, &value, wanted)));
        self.value(name)?.map(extract).transpose()
    }

    /// The same, where only some values of the type will do.
    fn checked<T: FromPyObjectOwned<'py>, U>(
        &self,
        name: &'static str,
        wanted: &str,
        check: impl FnOnce(T) -> Option<U>,
    ) -> PyResult<Option<U>> {
        let read = |value: Bound<'py, PyAny>| {
            value.extract().ok().and_then(check).ok_or_else(|| InputError::new_err(refusal(name, &value, wanted)))
        };
        self.value(name)?.map(read).transpose()
    }

    pub fn flag(&self, name: &'static str) -> PyResult<bool> {
        Ok(self.get(name, "True or False")?.unwrap_or(false))
    }

    pub fn text(&self, name: &'static str) -> PyResult<Option<String>> {
        self.get(name, "a string")
    }

    /// One string, or several.
    pub fn texts(&self, name: &'static str) -> PyResult<Vec<String>> {
        let Some(value) = self.value(name)? else { return Ok(Vec::new()) };
        let texts = match value.is_instance_of::<PyString>() {
            true => value.extract().map(|only| vec![only]),
            false => value.try_iter().and_then(|items| items.map(|item| item?.extract()).collect()),
        };
        texts.map_err(|_| PyTypeError::new_err(refusal(name, &value, "a string or a list of strings")))
    }

    /// A dict of strings, in its order.
    pub fn entries(&self, name: &'static str) -> PyResult<Vec<(String, String)>> {
        let Some(value) = self.value(name)? else { return Ok(Vec::new()) };
        let entries = value.cast::<PyDict>().ok().and_then(|dict| dict.items().extract().ok());
        entries.ok_or_else(|| PyTypeError::new_err(refusal(name, &value, "a dict of strings")))
    }

    pub fn whole(&self, name: &'static str, allowed: RangeInclusive<usize>) -> PyResult<Option<usize>> {
        let wanted = match (allowed.start(), *allowed.end()) {
            (least, usize::MAX) => format!("a whole number of {least} or more"),
            (least, most) => format!("a whole number from {least} to {most}"),
        };
        self.checked(name, &wanted, |number| Some(number).filter(|it| allowed.contains(it)))
    }

    pub fn count(&self, name: &'static str) -> PyResult<Option<usize>> {
        self.whole(name, 1..=usize::MAX)
    }

    pub fn share(&self, name: &'static str) -> PyResult<Option<f64>> {
        self.checked(name, "a number from 0 to 1", |share: f64| Some(share).filter(|it| (0.0..=1.0).contains(it)))
    }

    pub fn seconds(&self, name: &'static str) -> PyResult<Option<std::time::Duration>> {
        // Longer than a century is no limit, and would overflow a clock.
        const CENTURY: f64 = 3e9;
        let read = |seconds: f64| (seconds > 0.0).then(|| std::time::Duration::from_secs_f64(seconds.min(CENTURY)));
        self.checked(name, "a number of seconds above 0", read)
    }

    /// One of some values, by its name in any letter case.
    pub fn choice<T: Copy>(
        &self,
        name: &'static str,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> PyResult<Option<T>> {
        self.checked(name, &format!("one of {}", listed(all, name_of)), |given: String| called(&given, all, name_of))
    }

    /// A list of them.
    pub fn choices<T: Copy>(
        &self,
        name: &'static str,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> PyResult<Option<Vec<T>>> {
        let read = |given: Vec<String>| given.iter().map(|it| called(it, all, name_of)).collect();
        self.checked(name, &format!("a list of {}", listed(all, name_of)), read)
    }

    /// One of some values, each of which stands beside its name.
    pub fn named<T: Copy>(&self, name: &'static str, all: &[(&'static str, T)]) -> PyResult<Option<T>> {
        Ok(self.choice(name, all, |(name, _)| name)?.map(|(_, value)| value))
    }
}

fn refusal(name: &str, value: &Bound<'_, PyAny>, wanted: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = value.repr().map(|it| it.to_string()).unwrap_or_default().chars().take(LONGEST).collect();
    format!("{name} is {shown}; give {wanted}")
}

fn called<T: Copy>(given: &str, all: &[T], name_of: fn(T) -> &'static str) -> Option<T> {
    all.iter().copied().find(|&value| name_of(value).eq_ignore_ascii_case(given))
}

fn listed<T: Copy>(all: &[T], name_of: fn(T) -> &'static str) -> String {
    all.iter().map(|&value| format!("'{}'", name_of(value))).collect::<Vec<_>>().join(", ")
}
