//! The traits of every exported type, those that the compiler derives on its own among them.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tilesat::formulas::{
    Certificate, Certification, Encoding, Formula, Group, Joined, Request, Strength, Written,
};
use tilesat::generate::{Boards, Hands};
use tilesat::input::{Claim, Lines, Reader, Source};
use tilesat::pictures::PictureFormat;
use tilesat::reductions::{Element, Problem, Witness};
use tilesat::{
    Answer, Cancel, Cell, Error, ErrorKind, Event, Evidence, FalseClause, Game, Grid, GridFault,
    Hand, Hint, InputError, Instance, Measure, Move, Objective, Options, Outcome, Play, PlayFault,
    Query, Reply, Solution, Spawn, Statistics, Tile, Violation, Words,
};

/// Compiles only if each of the types meets the bounds.
macro_rules! implement {
    ([$($bounds:tt)+]: $($type:ty),+ $(,)?) => {
        const _: () = {
            const fn meets<T: $($bounds)+>() {}
            $(meets::<$type>();)+
        };
    };
}

implement!([Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static]:
    Answer, Boards, Cancel, Certificate, Certification, Claim, Element, Encoding, Error, ErrorKind,
    Event<'static>, Evidence, FalseClause, Formula, Game, Grid, GridFault, Group, Hand, Hands, Hint,
    InputError, Instance, Joined, Measure, Move, Objective, Options, Outcome, PictureFormat, Play,
    PlayFault, Problem, Reader, Reply, Request, Solution, Source, Spawn, Statistics, Strength, Tile,
    Violation, Witness, Words, Written,
);
implement!([Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]: Query<'static>);
implement!([Iterator<Item = Result<Source, InputError>> + Send + Unpin + 'static]: Lines);

implement!([Copy]:
    Encoding, ErrorKind, Event<'static>, Evidence, Group, Measure, Move, Objective, Outcome,
    PictureFormat, Spawn, Strength,
);
implement!([Default]: Boards, Cancel, Grid, Hands, Options, Outcome, Play, Reader, Request);
implement!([Eq]:
    Answer, Certificate, Certification, Element, Encoding, ErrorKind, Evidence, FalseClause, Grid,
    GridFault, Group, Hint, InputError, Measure, Move, Objective, Outcome, PictureFormat, Play,
    PlayFault, Reply, Solution, Spawn, Strength, Tile, Violation, Witness,
);
implement!([Ord]: Grid, Move, Tile);
implement!([Hash]: Element, Grid, Move, Play, Spawn, Tile);

implement!([Display]: Element, Strength, Witness);
implement!([StdError]: Error, FalseClause, GridFault, InputError, PlayFault, Violation);
implement!([Serialize]: Instance);
implement!([Serialize + DeserializeOwned]:
    Element, Evidence, Hint, Measure, Move, Objective, Outcome, Spawn,
);

implement!([From<InputError> + From<std::io::Error> + From<Violation>]: Error);
implement!([From<GridFault> + From<PlayFault>]: Violation);
implement!([From<FalseClause>]: GridFault, PlayFault);
implement!([From<i64> + for<'a> From<&'a str> + TryFrom<Value, Error = String>]: Element);
implement!([FromIterator<(Cell, Tile)>]: Grid);
implement!([FromIterator<(String, Vec<u8>)>]: Certificate);
