//! The `[[command]]` tables.

use super::edits::{Edit, Thing};
use super::fields::{Field, Table};
use super::instructions::{ANYONE, Instruction};
use super::orders::{read_flight, read_following, read_move, read_patrol};
use super::war::{read_alliance, read_arms};
use crate::format::error::{Place, Result};
use crate::format::level::BuiltLevel;
use crate::format::names::{Names, choose};
use crate::format::scenery::Change;
use crate::limits::{MAX_BREACH_SECONDS, MAX_FACTOR, MAX_KNOCK_BACK_SECONDS, MAX_SPEED};
use crate::{ClassId, Command};

/// An action, and when it is due.
#[derive(Debug)]
pub(super) struct Cue {
    pub tick: u64,
    pub action: Action,
    pub place: Place,
}

#[derive(Debug)]
pub(super) enum Action {
    /// For the groups of these indices.
    Units(Vec<usize>, Instruction),
    Edit(Edit),
    /// Commands that need no id from the game.
    Plain(Vec<Command>),
}

/// All that commands refer to by name.
pub(super) struct Cast<'a> {
    pub groups: &'a Names<usize>,
    /// The numbers of each group's units.
    pub units: Vec<std::ops::Range<usize>>,
    pub level: &'a BuiltLevel,
}

/// The keys that an action takes beside `tick` and `action`, and how to read them.
type Form = (&'static [&'static str], fn(&Reader) -> Result<Action>);

const THINGS: [&str; 4] = ["bridge", "obstacle", "link", "avoid"];
const MOVE: [&str; 17] = [
    "group",
    "to",
    "obstacle",
    "within",
    "keep_together",
    "queued",
    "facing",
    "formation",
    "offsets",
    "ranks",
    "spacing",
    "in_front",
    "behind",
    "fight",
    "breach",
    "persist",
    "clear_shot",
];
const ACTIONS: [(&str, Form); 30] = [
    ("move", (&MOVE, |it| it.units(read_move(&it.table, it.cast.level)?))),
    (
        "follow",
        (
            &["group", "target", "within", "beyond", "keep_together", "queued", "breach", "persist", "clear_shot"],
            |it| it.units(it.follow()?),
        ),
    ),
    (
        "flee",
        (&["group", "from", "distance", "keep_together", "queued", "facing", "persist"], |it| {
            it.units(read_flight(&it.table)?)
        }),
    ),
    (
        "patrol",
        (&["group", "points", "within", "keep_together", "queued", "fight", "breach", "persist", "clear_shot"], |it| {
            it.units(read_patrol(&it.table)?)
        }),
    ),
    ("speed", (&["group", "factor"], |it| it.speed())),
    ("class", (&["group", "class"], |it| it.give(Command::SetClass { unit: ANYONE, class: it.class()? }))),
    ("team", (&["group", "team"], |it| it.give(Command::SetTeam { unit: ANYONE, team: it.team()? }))),
    ("knock_back", (&["group", "by", "seconds"], |it| it.knock_back())),
    ("stow", (&["group"], |it| it.give(Command::Stow { units: vec![] }))),
    ("unstow", (&["group", "at"], |it| it.give(Command::Unstow { units: vec![], at: it.table.need("at")?.point()? }))),
    ("pass_friends", (&["group", "on"], |it| it.give(Command::SetPassesFriends { unit: ANYONE, passes: it.is_on()? }))),
    ("hide", (&["group", "obstacle", "team"], |it| it.hide(true))),
    ("reveal", (&["group", "obstacle", "team"], |it| it.hide(false))),
    (
        "arm",
        (&["group", "sight", "within", "hits", "clear_shot"], |it| {
            it.give(Command::Arm { units: vec![], arms: read_arms(&it.table)? })
        }),
    ),
    ("disarm", (&["group"], |it| it.give(Command::Disarm { units: vec![] }))),
    ("hold_fire", (&["group", "on"], |it| it.give(Command::SetHoldsFire { unit: ANYONE, holds: it.is_on()? }))),
    ("priority", (&["group", "class", "priority"], |it| it.priority())),
    ("ally", (&["teams", "on"], |it| Ok(Action::Plain(read_alliance(it.table.need("teams")?, it.is_on()?)?)))),
    ("hold", (&["group"], |it| it.give(Command::Hold { units: vec![] }))),
    ("stop", (&["group"], |it| it.give(Command::Stop { units: vec![] }))),
    ("kill", (&["group"], |it| it.give(Command::Remove { units: vec![] }))),
    (
        "destroy",
        (&["bridge"], |it| it.edit("bridge", &it.cast.level.bridges, |site| Edit::Remove(Thing::Bridge(site)))),
    ),
    ("repair", (&["bridge"], |it| it.edit("bridge", &it.cast.level.bridges, |site| Edit::Place(Thing::Bridge(site))))),
    ("place", (&THINGS, |it| Ok(Action::Edit(Edit::Place(it.thing()?))))),
    ("remove", (&THINGS, |it| Ok(Action::Edit(Edit::Remove(it.thing()?))))),
    ("gate", (&["obstacle", "open_to"], |it| it.gate())),
    ("breach", (&["obstacle", "seconds"], |it| it.breach())),
    ("low", (&["obstacle", "rect", "on"], |it| it.low())),
    ("open", (&["link"], |it| it.edit("link", &it.cast.level.links, Edit::Open))),
    ("close", (&["link"], |it| it.edit("link", &it.cast.level.links, Edit::Close))),
];

/// By tick, and within a tick in file order.
pub(super) fn read_cues(root: &Table, cast: &Cast) -> Result<Vec<Cue>> {
    let mut keys = vec!["tick", "action"];
    keys.extend(ACTIONS.iter().flat_map(|(_, (keys, _))| *keys));
    keys.sort_unstable();
    keys.dedup();
    let read = |table| Reader { table, cast }.cue();
    let mut cues = root.each("command", &keys)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    cues.sort_by_key(|cue| cue.tick);
    Ok(cues)
}

struct Reader<'a> {
    table: Table<'a>,
    cast: &'a Cast<'a>,
}

impl Reader<'_> {
    fn cue(self) -> Result<Cue> {
        let tick = self.table.optional("tick", Field::whole)?.unwrap_or(0).into();
        let action = self.table.need("action")?;
        let (keys, read) = action.named(|name| choose("action", name, &ACTIONS))?;
        let is_stray = |field: &Field| !matches!(field.key(), "tick" | "action") && !keys.contains(&field.key());
        if let Some(stray) = self.table.fields().find(is_stray) {
            return Err(stray.error(format!("the action `{}` takes no `{}`", action.text()?, stray.key())));
        }
        Ok(Cue { tick, action: read(&self)?, place: self.table.place })
    }

    fn units(&self, instruction: Instruction) -> Result<Action> {
        Ok(Action::Units(self.table.need("group")?.each_named(self.cast.groups)?, instruction))
    }

    fn give(&self, command: Command) -> Result<Action> {
        self.units(Instruction::Give(command))
    }

    fn class(&self) -> Result<ClassId> {
        self.table.need("class")?.named(|name| self.cast.level.classes.get(name))
    }

    fn team(&self) -> Result<u32> {
        self.table.need("team")?.whole()
    }

    fn is_on(&self) -> Result<bool> {
        Ok(self.table.optional("on", Field::flag)?.unwrap_or(true))
    }

    fn priority(&self) -> Result<Action> {
        let priority = self.table.need("priority")?.signed()?;
        match self.table.one_of(&["group", "class"])?.key() {
            "group" => self.give(Command::SetPriority { unit: ANYONE, priority }),
            _ => Ok(Action::Plain(vec![Command::SetClassPriority { class: self.class()?, priority }])),
        }
    }

    fn speed(&self) -> Result<Action> {
        self.give(Command::SetSpeedFactor {
            unit: ANYONE,
            factor: self.table.need("factor")?.number_in(0.0, MAX_FACTOR)?,
        })
    }

    fn hide(&self, unseen: bool) -> Result<Action> {
        match self.table.one_of(&["group", "obstacle"])?.key() {
            "group" => self.give(Command::SetUnseen { unit: ANYONE, team: self.team()?, unseen }),
            _ => self.change(Change::Hidden { team: self.team()?, hidden: unseen }),
        }
    }

    fn change(&self, change: Change) -> Result<Action> {
        Ok(Action::Edit(Edit::Change(self.table.need("obstacle")?.each_named(&self.cast.level.obstacles)?, change)))
    }

    fn breach(&self) -> Result<Action> {
        self.change(Change::Breach(
            self.table.optional("seconds", |seconds| seconds.number_in(0.0, MAX_BREACH_SECONDS))?,
        ))
    }

    fn low(&self) -> Result<Action> {
        match self.table.one_of(&["obstacle", "rect"])? {
            rect if rect.key() == "rect" => Ok(Action::Edit(Edit::Low(rect.rect()?, self.is_on()?))),
            _ => self.change(Change::Low(self.is_on()?)),
        }
    }

    fn edit<T: Copy>(&self, key: &str, names: &Names<T>, edit: fn(T) -> Edit) -> Result<Action> {
        Ok(Action::Edit(edit(self.table.need(key)?.named(|name| names.get(name))?)))
    }

    fn thing(&self) -> Result<Thing> {
        let (field, level) = (self.table.one_of(&THINGS)?, self.cast.level);
        field.named(|name| match field.key() {
            "bridge" => level.bridges.get(name).map(Thing::Bridge),
            "obstacle" => level.obstacles.get(name).map(Thing::Obstacle),
            "link" => level.links.get(name).map(Thing::Link),
            _ => level.areas.get(name).map(Thing::Area),
        })
    }

    fn gate(&self) -> Result<Action> {
        let (name, level) = (self.table.need("obstacle")?, self.cast.level);
        let site = name.named(|name| level.obstacles.get(name))?;
        if level.scenery.sites[site].open_to.is_none() {
            return Err(name.error(format!("`{}` is no gate; give it `open_to`, which may be empty", name.text()?)));
        }
        self.change(Change::OpenTo(self.table.need("open_to")?.teams()?))
    }

    fn follow(&self) -> Result<Instruction> {
        let targets = self.table.need("target")?.each_named(self.cast.groups)?;
        Ok(Instruction::Follow(
            read_following(&self.table)?,
            targets.into_iter().map(|group| self.cast.units[group].clone()).collect(),
        ))
    }

    fn knock_back(&self) -> Result<Action> {
        let offset = self.table.need("by")?.list("[x, y]", |part| part.number_in(-MAX_SPEED, MAX_SPEED))?;
        let seconds = self.table.need("seconds")?.number_in(0.0, MAX_KNOCK_BACK_SECONDS)?;
        self.give(Command::KnockBack { unit: ANYONE, offset, seconds })
    }
}
