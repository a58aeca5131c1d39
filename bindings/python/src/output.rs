//! The calls' results, as Python's values.

use std::sync::RwLock;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyList, PyTuple};
use warpath_script::{Array, Language, Value};

use crate::Handle;

pub fn value<'py>(py: Python<'py>, result: Value) -> PyResult<Bound<'py, PyAny>> {
    let all = |values: Vec<Value>| values.into_iter().map(|entry| value(py, entry)).collect::<PyResult<Vec<_>>>();
    match result {
        Value::Nothing | Value::Object(_) | Value::Other => py.None().into_bound_py_any(py),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Id(id) => id.into_bound_py_any(py),
        Value::Count(count) => count.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Bytes(bytes) => PyBytes::new(py, &bytes).into_bound_py_any(py),
        Value::Array(rows) => array(py, &rows),
        Value::List(values) => PyList::new(py, all(values)?)?.into_bound_py_any(py),
        Value::Tuple(values) => PyTuple::new(py, all(values)?)?.into_bound_py_any(py),
        Value::Record(entries) => {
            let record = PyDict::new(py);
            for (name, entry) in entries {
                record.set_item(Language::Python.name(name), value(py, entry)?)?;
            }
            record.into_bound_py_any(py)
        }
        Value::World(world) => Handle(RwLock::new(world)).into_bound_py_any(py),
    }
}

/// Always a copy, so that an observation that a program keeps does not change with the next tick.
fn array<'py>(py: Python<'py>, rows: &Array) -> PyResult<Bound<'py, PyAny>> {
    static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let length = rows.bytes().len() / rows.element.size();
    let shape = rows.width.map_or(vec![length], |width| vec![length / width, width]);
    NDARRAY.import(py, "numpy", "ndarray")?.call1((shape, rows.element.dtype(), PyByteArray::new(py, rows.bytes())))
}
