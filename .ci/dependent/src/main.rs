//! Stands in for an engine that aborts on a panic and still links the original reader.
//! It prints a position's value and best turns from the folder that it is given.

use malom_db::{Database, Error, Position};

const _: () = assert!(cfg!(panic = "abort"));

macro_rules! define {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            panic!("the library called {}", stringify!($name));
        }
        const _: () = {
            #[used]
            static LINKED: extern "C" fn() = $name;
        };
    )*};
}

define! {
    pd_init_std pd_init_variant pd_deinit pd_evaluate pd_best_move
    pd_open_sector pd_close_sector pd_sector_count pd_sector_next
}

fn main() -> Result<(), Error> {
    let database = Database::open(std::env::args_os().nth(1).expect("name a folder"))?;
    let position: Position = "f6,g7,b2/b4,f2,d2 w".parse()?;
    let best: Vec<_> = database.evaluate_turns_with_distance(&position)?.best().collect();
    println!("{} {best:?}", database.evaluate(&position)?);
    Ok(())
}
