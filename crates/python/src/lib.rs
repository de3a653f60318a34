//! `overshare._native`: hands Python's calls to `overshare::python` without the GIL. `_native.pyi` declares the types.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use overshare::python::{self as core, Error, Interrupted};
use parking_lot::ReentrantMutex;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

import_exception!(overshare._errors, InputError);
import_exception!(overshare._errors, RunError);
import_exception!(overshare._errors, EpisodeError);

/// Runs `work` without the GIL. If a signal handler raises an exception meanwhile, that is the call's error.
fn call<T: Send>(
    py: Python,
    raise: fn(Error) -> PyErr,
    work: impl FnOnce(Interrupted) -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let raised = RefCell::new(None);
        let interrupted = || {
            let error = Python::try_attach(|py| py.check_signals()).and_then(Result::err);
            error.map(|error| raised.replace(Some(error))).is_some()
        };
        let done = work(&interrupted);
        raised.into_inner().map_or_else(|| done.map_err(raise), Err)
    })
}

fn by_kind(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(_) => InputError::new_err(message),
        Error::Machine(_) => RunError::new_err(message),
        Error::Stopped { dir, .. } => RunError::new_err((message, dir)),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
    }
}

/// Once an episode has begun, every fault is the harness's.
fn in_episode(error: Error) -> PyErr {
    EpisodeError::new_err(error.to_string())
}

#[pyfunction]
fn main(py: Python, launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| core::main_as(Some(launcher), arguments))
}

#[pyfunction]
fn run(py: Python, settings: &str) -> PyResult<PathBuf> {
    call(py, by_kind, |interrupted| core::run(settings, interrupted))
}

#[pyfunction]
fn open_run(py: Python, path: PathBuf) -> PyResult<String> {
    call(py, by_kind, |_| core::open_run(&path))
}

#[pyfunction]
fn score(py: Python, lines: &str, settings: &str) -> PyResult<Vec<String>> {
    call(py, by_kind, |interrupted| core::score(lines, settings, interrupted))
}

#[pyclass(frozen)]
struct Pool(Arc<core::Pool>);

#[pymethods]
impl Pool {
    #[new]
    fn new(py: Python, settings: &str, role: Option<&str>) -> PyResult<Self> {
        call(py, by_kind, |interrupted| core::Pool::new(settings, role, interrupted)).map(Arc::new).map(Self)
    }

    fn describe(&self) -> String {
        self.0.describe()
    }

    fn start(&self, py: Python, index: usize) -> PyResult<Episode> {
        call(py, in_episode, |interrupted| core::Episode::start(self.0.clone(), index, interrupted)).map(Episode::new)
    }

    fn rest(&self, py: Python) -> PyResult<()> {
        call(py, by_kind, |interrupted| self.0.rest(interrupted))
    }
}

/// A call from a second thread waits for the first, as when an episode is closed while its step is still running. One
/// from a signal handler in the middle of a call is refused.
#[pyclass(frozen)]
struct Episode(ReentrantMutex<RefCell<core::Episode>>);

impl Episode {
    fn new(episode: core::Episode) -> Self {
        Self(ReentrantMutex::new(episode.into()))
    }

    fn call<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut core::Episode, Interrupted) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let done = call(py, in_episode, |interrupted| {
            self.0.lock().try_borrow_mut().ok().map(|mut episode| work(&mut episode, interrupted)).transpose()
        });
        done?.ok_or_else(|| PyRuntimeError::new_err("the episode is in the middle of a step"))
    }
}

#[pymethods]
impl Episode {
    fn observation(&self, py: Python) -> PyResult<Option<String>> {
        self.call(py, |episode, _| Ok(episode.observation()))
    }

    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyByteArray>>> {
        Ok(self.call(py, |episode, _| episode.pixels())?.map(|pixels| PyByteArray::new(py, &pixels)))
    }

    fn ending(&self, py: Python) -> PyResult<Option<String>> {
        self.call(py, |episode, _| Ok(episode.ending()))
    }

    fn step(&self, py: Python, reply: &str) -> PyResult<()> {
        self.call(py, |episode, interrupted| episode.step(reply, interrupted))
    }

    fn prompt(&self, py: Python) -> PyResult<String> {
        self.call(py, core::Episode::prompt)
    }

    fn answer(&self, py: Python, completion: &str) -> PyResult<()> {
        self.call(py, |episode, interrupted| episode.answer(completion, interrupted))
    }

    fn cap(&self, py: Python) -> PyResult<()> {
        self.call(py, core::Episode::cap)
    }

    fn abandon(&self, py: Python, fault: Option<&str>) -> PyResult<()> {
        self.call(py, |episode, interrupted| episode.abandon(fault, interrupted))
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Episode, Pool, main, open_run, run, score};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
