// Generated from the Rust types. docs/development.md says how.

export type Side = "white" | "black";

export type OutcomeName = "win" | "draw" | "loss";

export type Kind = "mill" | "two_threats" | "running_mill" | "blocked_in" | "out_of_moves" | "cramped" | "missed_mill" | "missed_win" | "missed_block" | "wrong_stone" | "greedy_mill" | "repetition" | "move_limit" | "deep";

export type ReasonObject = { kind: Kind, text: string, hint: string, line: Array<string>, difficulty: number | null, shown_after: number, stones: Array<string>, points: Array<string>, };

export type PuzzleObject = { position: string, variant: string, goal: string, answer: string, length: number | null, theme: Kind, difficulty: number | null, line: Array<string>, reason: ReasonObject, };

export type Standing = "white" | "draw" | "black";

export type Hands = { white: number, black: number, };

export type Point = { name: string, place: [number, number], stone: Side | null, };

export type Steps = { move: string, from: string | null, to: string | null, removal: string | null, };

export type Choice = { outcome: OutcomeName | null, best: boolean, words: string, move: string, from: string | null, to: string | null, removal: string | null, };

export type LimitsObject = { move_limit: number | null, repetitions: number | null, words: string, };

export type View = { variant: string, start: string, start_side: Side,
/**
 * The plies before a side moves for the second time in a row.
 */
second_in_a_row?: number, position: string, fen: string, side: Side, removal_pending: boolean, in_hand: Hands, stones_a_side: number, points: Array<Point>, lines: Array<[[number, number], [number, number]]>, task: string, ending: string | null, standing: Standing | null, verdict: string, hint: string | null, last: Steps | null, turns: Array<Choice>,
/**
 * The next turn of the best line, unless the view is brief.
 */
best: Steps | null, brief: boolean, limits: LimitsObject, };

export type OpponentsTurn = { move: string, };

export type Offer = { accepted: boolean, };

export type Explanation = {
/**
 * Whether the turn has a value.
 */
judged: boolean, mistake: string | null, better: Array<string>, reason: ReasonObject | null,
/**
 * Such as `an oversight, 2 plies deep`.
 */
depth: string | null, };

export type TreeTurn = { move: string,
/**
 * Such as `7...`. The first few of the main line fix all numbers.
 */
label: string, own_marks: Array<string>, comment: string,
/**
 * If it begins a variation of the turn before it, that variation's own comment.
 */
opens: string | null,
/**
 * How many variations end with it.
 */
closes: number, };

export type Tree = { tags: Array<[string, string]>, result: string | null,
/**
 * Empty for the empty board.
 */
start: string, comment: string,
/**
 * In the order of PGN. A flat list has no depth that a reader could run out of.
 */
turns: Array<TreeTurn>, };

export type JudgedTurn = { move: string, label: string, standing: Standing | null, mark: string, mistake: string | null, better: Array<string>, reason: ReasonObject | null, own_marks: Array<string>, comment: string, variations: Array<BranchObject>, };

export type BranchObject = { comment: string, turns: Array<JudgedTurn>, error: string | null,
/**
 * What the record has after the last turn that can be played.
 */
unplayed: string, };

export type GameObject = { tags: Array<[string, string]>, title: string, result: string | null, notes: Array<string>, variant: string | null, start: string | null, standing: Standing | null, summary: Array<string>, deciding_ply: number | null, pgn: string | null,
/**
 * That of a game that is refused, if it can be kept.
 */
text: string | null, comment: string, turns: Array<JudgedTurn>, error: string | null,
/**
 * What the record has after the last turn that can be played.
 */
unplayed: string, };

export type Games = { games: Array<GameObject>, };

export type Attempt = { task: string,
/**
 * The turn that is due.
 */
answer: string, line: Array<string>, solved: boolean | null, finished: boolean, words: string | null, refutation: Steps | null, reason: ReasonObject | null, };

export type GameEntry = { variant: string, sectors: number, covered: number, title: string, rules: string, has_placing: boolean, start: string, };

export type Coverage = { files?: Array<string>, games?: Array<GameEntry>, variant: string, sectors: number, covered: number, title: string, rules: string, has_placing: boolean, start: string, };

export type Diagram = { svg: string, };
