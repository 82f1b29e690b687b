//! The native half of the Python package. Instances and answers cross as JSON, and the code in
//! `python/tilesat` turns that into Python's types.
#![cfg(feature = "python")]

mod call;
mod formula;
mod instance;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::call::Options;
    #[pymodule_export]
    use crate::formula::{Formula, encodings};
    #[pymodule_export]
    use crate::instance::{Answer, Instance, certify, reduce};
}
