//! What the library offers beyond what the command uses.

mod builders;
mod custom_solvers;
mod events;
mod in_memory;
mod inputs;
mod limits;
mod own_solver;
