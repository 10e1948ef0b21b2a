//! What players call each game, and its rules in their words.

use malom_db::{OtherPlacing, Switches, Variant};

/// The names in Sanmill's app and its records, with ours for the same rules.
const IN_SANMILL: [(&str, &str); 10] = [
    ("Nine Men's Morris", "std"),
    ("Twelve Men's Morris", "twelve"),
    ("Lasker Morris", "sanmill-lasker"),
    ("Morabaraba", "sanmill-morabaraba"),
    ("Nerenchi", "nerenchi"),
    ("Dooz", "dooz"),
    ("Cham Gonu", "cham-gonu"),
    ("Zhi Qi", "zhi-qi"),
    ("Cheng San Qi", "cheng-san-qi"),
    ("El Filja", "el-filja"),
];

/// Each of Sanmill's presets that we play, with its name there.
pub(crate) fn in_sanmill() -> impl Iterator<Item = (&'static str, Variant)> {
    IN_SANMILL.into_iter().map(|(name, ours)| (name, ours.parse().expect("it is a game's name")))
}

/// What a menu calls it.
pub fn title(variant: Variant) -> String {
    let name = variant.to_string();
    let own = [
        ("no-flying", "Nine Men's Morris without flying"),
        ("lask", "Lasker Morris"),
        ("mora", "Morabaraba"),
        ("sanmill-lasker", "Sanmill's Lasker Morris"),
        ("sanmill-morabaraba", "Sanmill's Morabaraba"),
    ];
    let mut titles = own.into_iter().chain(IN_SANMILL.map(|(title, ours)| (ours, title)));
    match titles.find(|&(ours, _)| ours == name) {
        Some((_, title)) => title.to_owned(),
        None => format!("House rules: {}", in_words(variant)),
    }
}

/// Such as `12 stones, diagonals, a full board is lost for White`. It names what differs from Nine
/// Men's Morris.
pub fn in_words(variant: Variant) -> String {
    let game = variant.switches();
    let Switches { stones, limit, endgame_limit, .. } = game;
    let differences = [
        (game.diagonals, "diagonals"),
        (!game.flying, "no flying"),
        (game.take_any, "any stone may be taken"),
        (game.move_while_placing, "stones may move while placing"),
        (!game.flying_with_hand, "no flying with a stone in hand"),
        (game.full_board_loses, "a full board is lost for White"),
        (game.no_return, "no straight return to close a mill"),
        (game.last_placer_moves, "Black moves first after the placing"),
    ];
    let mut words = vec![format!("{stones} stones")];
    words.extend(differences.into_iter().filter(|it| it.0).map(|(_, words)| words.to_owned()));
    words.extend(limit.map(|plies| format!("{plies} plies without a removal draw")));
    words.extend(
        endgame_limit.map(|plies| {
            format!("{plies} plies without a removal draw once a side has three stones")
        }),
    );
    words.extend(game.other_placing.map(|other| {
        let how = match other {
            OtherPlacing::FromHand => "mills take from the hand",
            OtherPlacing::MillCounts => "mills are counted at its end",
            _ => "mills only mark stones",
        };
        format!("played only after the placing, in which {how}")
    }));
    let name = in_sanmill().find(|&(_, same)| same == variant).map(|(name, _)| name);
    name.map_or(String::new(), |name| format!("{name}: ")) + &words.join(", ")
}
