//! warpath for JavaScript. Ids are `bigint`s, options are plain objects, and `types.d.ts` describes them.

mod changes;
mod columns;
mod edits;
mod input;
mod level;
mod map;
mod nearby;
mod options;
mod orders;
mod output;
mod paths;
mod sim;
mod types;
mod units;
