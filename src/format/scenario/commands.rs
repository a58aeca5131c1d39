//! The `[[command]]` tables.

use super::edits::{Edit, Thing};
use super::fields::{Field, Table};
use crate::Order;
use crate::format::error::{Place, Result};
use crate::format::level::BuiltLevel;
use crate::format::names::{Names, choose};

#[derive(Debug)]
pub(super) struct Command {
    pub tick: u64,
    pub action: Action,
    pub place: Place,
}

#[derive(Debug)]
pub(super) enum Action {
    /// For the groups of these indices.
    Units(Vec<usize>, Instruction),
    Edit(Edit),
}

#[derive(Debug)]
pub(super) enum Instruction {
    Order(Order),
    Hold,
    Stop,
    Kill,
}

/// All that commands refer to by name.
pub(super) struct Cast<'a> {
    pub groups: &'a Names<usize>,
    pub level: &'a BuiltLevel,
}

/// The keys that an action takes beside `tick` and `action`, and how to read them.
type Form = (&'static [&'static str], fn(&Reader) -> Result<Action>);

const THINGS: [&str; 3] = ["obstacle", "link", "avoid"];
const ACTIONS: [(&str, Form); 11] = [
    ("move", (&["group", "to", "within", "keep_together", "queued"], |it| it.units(it.move_order()?))),
    ("hold", (&["group"], |it| it.units(Instruction::Hold))),
    ("stop", (&["group"], |it| it.units(Instruction::Stop))),
    ("kill", (&["group"], |it| it.units(Instruction::Kill))),
    ("destroy", (&["bridge"], |it| it.edit("bridge", &it.cast.level.bridges, Edit::Destroy))),
    ("repair", (&["bridge"], |it| it.edit("bridge", &it.cast.level.bridges, Edit::Repair))),
    ("place", (&THINGS, |it| Ok(Action::Edit(Edit::Place(it.thing()?))))),
    ("remove", (&THINGS, |it| Ok(Action::Edit(Edit::Remove(it.thing()?))))),
    ("gate", (&["obstacle", "open_to"], |it| it.gate().map(Action::Edit))),
    ("open", (&["link"], |it| it.edit("link", &it.cast.level.links, Edit::Open))),
    ("close", (&["link"], |it| it.edit("link", &it.cast.level.links, Edit::Close))),
];

/// By tick, and within a tick in file order.
pub(super) fn read_commands(root: &Table, cast: &Cast) -> Result<Vec<Command>> {
    let mut keys = vec!["tick", "action"];
    keys.extend(ACTIONS.iter().flat_map(|(_, (keys, _))| *keys));
    keys.sort_unstable();
    keys.dedup();
    let read = |table| Reader { table, cast }.command();
    let mut commands = root.each("command", &keys)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    commands.sort_by_key(|command| command.tick);
    Ok(commands)
}

struct Reader<'a> {
    table: Table<'a>,
    cast: &'a Cast<'a>,
}

impl Reader<'_> {
    fn command(self) -> Result<Command> {
        let tick = self.table.optional("tick", Field::whole)?.unwrap_or(0).into();
        let action = self.table.need("action")?;
        let (keys, read) = action.named(|name| choose("action", name, &ACTIONS))?;
        let is_stray = |field: &Field| !matches!(field.key(), "tick" | "action") && !keys.contains(&field.key());
        if let Some(stray) = self.table.fields().find(is_stray) {
            return Err(stray.error(format!("the action `{}` takes no `{}`", action.text()?, stray.key())));
        }
        Ok(Command { tick, action: read(&self)?, place: self.table.place })
    }

    fn units(&self, instruction: Instruction) -> Result<Action> {
        Ok(Action::Units(self.table.need("group")?.each_named(self.cast.groups)?, instruction))
    }

    fn edit<T: Copy>(&self, key: &str, names: &Names<T>, edit: fn(T) -> Edit) -> Result<Action> {
        Ok(Action::Edit(edit(self.table.need(key)?.named(|name| names.get(name))?)))
    }

    fn thing(&self) -> Result<Thing> {
        let (field, level) = (self.table.one_of(&THINGS)?, self.cast.level);
        field.named(|name| match field.key() {
            "obstacle" => level.obstacles.get(name).map(Thing::Obstacle),
            "link" => level.links.get(name).map(Thing::Link),
            _ => level.areas.get(name).map(Thing::Area),
        })
    }

    fn gate(&self) -> Result<Edit> {
        let (name, level) = (self.table.need("obstacle")?, self.cast.level);
        let site = name.named(|name| level.obstacles.get(name))?;
        if level.scenery.sites[site].open_to.is_none() {
            return Err(name.error(format!("`{}` is no gate; give it `open_to`, which may be empty", name.text()?)));
        }
        Ok(Edit::Gate(site, self.table.need("open_to")?.teams()?))
    }

    fn move_order(&self) -> Result<Instruction> {
        let table = &self.table;
        let order = Order::move_to(table.need("to")?.point()?);
        let order = order.within(table.optional("within", Field::distance)?.unwrap_or(0.0));
        Ok(Instruction::Order(order.keep_together(table.is_set("keep_together")?).queued(table.is_set("queued")?)))
    }
}
