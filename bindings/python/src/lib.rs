//! warpath for Python: runs the calls of `bindings/script`. Only the package's own modules use this one.

mod input;
mod output;

use std::sync::{LazyLock, PoisonError, RwLock};

use pyo3::exceptions::PyRuntimeError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::sync::RwLockExt;
use pyo3::types::PyTuple;
use warpath_script::{Call, Failure, Language, Run, Style, Value, World, calls};

pyo3::import_exception!(warpath._errors, WarpathError);

static CALLS: LazyLock<Vec<&Call>> = LazyLock::new(|| calls().collect());

/// What a `Level` or a `Sim` holds. Any number of threads may read it at once, and one that changes it has it alone.
#[pyclass(frozen, module = "warpath._native")]
struct Handle(RwLock<World>);

/// Runs the call with this index in the table.
#[pyfunction]
#[pyo3(signature = (index, handle, *values))]
fn call<'py>(index: usize, handle: Option<&Handle>, values: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    let (py, call) = (values.py(), CALLS[index]);
    let values = &values.iter().map(|given| input::value(&given, 0)).collect::<PyResult<Vec<_>>>()?;
    match (call.run, handle) {
        (Run::Static(run), _) => finish(py, call, || run(values, Language::Python)),
        (Run::Read(run), Some(Handle(world))) => {
            let world = &*world.read_py_attached(py).map_err(broken)?;
            finish(py, call, || run(world, values, Language::Python))
        }
        (Run::Change(run), Some(Handle(world))) => {
            let world = &mut *world.write_py_attached(py).map_err(broken)?;
            finish(py, call, || run(world, values, Language::Python))
        }
        (_, None) => Err(refusal(Failure::invalid("this call needs a Level or a Sim"))),
    }
}

/// A short call keeps the interpreter's lock, since getting it back from a busy thread takes milliseconds.
fn finish<'py, 'a>(
    py: Python<'py>,
    call: &Call,
    run: impl FnOnce() -> warpath_script::Result<Value<'a>> + Ungil,
) -> PyResult<Bound<'py, PyAny>> {
    let outcome = if matches!(call.style, Style::Long | Style::Constructor) { py.detach(run) } else { run() };
    output::value(py, outcome.map_err(refusal)?)
}

fn refusal(Failure { kind, message }: Failure) -> PyErr {
    WarpathError::new_err((message, format!("{kind:?}")))
}

fn broken<T>(_: PoisonError<T>) -> PyErr {
    PyRuntimeError::new_err("an earlier panic has broken this world")
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Handle, call};
}
