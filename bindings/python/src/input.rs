//! Python's values, as the calls read them.

use pyo3::exceptions::PyRecursionError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyMapping, PySequence, PyString, PyTuple, PyType};
use warpath_script::{Array, Element, Value};

/// No argument nests as deep, and a list that holds itself would never end.
const MOST_DEPTH: usize = 16;

pub fn value(given: &Bound<PyAny>, depth: usize) -> PyResult<Value<'static>> {
    static NUMPY_SCALAR: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = given.py();
    if depth > MOST_DEPTH {
        return Err(PyRecursionError::new_err("an argument nests too deeply"));
    }
    Ok(if given.is_none() {
        Value::Nothing
    } else if let Ok(truth) = given.cast::<PyBool>() {
        Value::Bool(truth.is_true())
    } else if let Ok(number) = given.cast::<PyFloat>() {
        Value::Number(number.value())
    } else if given.is_instance_of::<PyInt>() {
        given.extract().map(Value::Id).or_else(|_| given.extract().map(Value::Number))?
    } else if given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyList>() {
        list(given, depth)?
    } else if let Ok(entries) = given.cast::<PyDict>() {
        object(entries, depth)?
    } else if let Ok(text) = given.cast::<PyString>() {
        Value::Text(text.to_string().into())
    } else if given.is_instance(NUMPY_SCALAR.import(py, "numpy", "generic")?)? {
        value(&given.call_method0(intern!(py, "item"))?, depth + 1)?
    } else if let Ok(bytes) = given.extract::<PyBackedBytes>() {
        Value::Array(Array::new(Element::U8, None, bytes))
    } else if given.hasattr(intern!(py, "__array__"))? {
        array(given, depth)?
    } else if given.cast::<PyMapping>().is_ok() {
        object(py.get_type::<PyDict>().call1((given,))?.cast()?, depth)?
    } else if given.cast::<PySequence>().is_ok() {
        list(given, depth)?
    } else {
        Value::Other
    })
}

fn list(given: &Bound<PyAny>, depth: usize) -> PyResult<Value<'static>> {
    given.try_iter()?.map(|entry| value(&entry?, depth + 1)).collect::<PyResult<_>>().map(Value::List)
}

fn object(entries: &Bound<PyDict>, depth: usize) -> PyResult<Value<'static>> {
    let entries = entries.iter().map(|(key, entry)| Ok((key.str()?.to_string(), value(&entry, depth + 1)?)));
    entries.collect::<PyResult<_>>().map(Value::Object)
}

/// Anything that NumPy takes for an array, with any strides and byte order.
fn array(given: &Bound<PyAny>, depth: usize) -> PyResult<Value<'static>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = given.py();
    let as_array = AS_ARRAY.import(py, "numpy", "asarray")?;
    let array = as_array.call1((given,))?;
    let (shape, dtype): (Vec<usize>, _) =
        (array.getattr(intern!(py, "shape"))?.extract()?, array.getattr(intern!(py, "dtype"))?);
    let kind: (char, usize) =
        (dtype.getattr(intern!(py, "kind"))?.extract()?, dtype.getattr(intern!(py, "itemsize"))?.extract()?);
    let element = match kind {
        _ if !matches!(shape.len(), 1 | 2) => None,
        ('b' | 'u', 1) => Some(Element::U8),
        ('u', _) => Some(Element::U64),
        ('i', _) => Some(Element::I64),
        ('f', _) => Some(Element::F32),
        _ => None,
    };
    let Some(element) = element else { return value(&array.call_method0(intern!(py, "tolist"))?, depth + 1) };
    let bytes: PyBackedBytes =
        as_array.call1((array, element.dtype()))?.call_method0(intern!(py, "tobytes"))?.extract()?;
    Ok(Value::Array(Array::new(element, shape.get(1).copied(), bytes)))
}
