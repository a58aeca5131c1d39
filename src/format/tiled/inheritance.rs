//! Which value a property has in the editor: its own, or that of a template, a tile, a class or a class's member.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::model::{Custom, Enum, Object, Project, Property, Tile, Usage};

/// Classes may nest each other so that a small project stands for very many members, or for endless ones.
const MAX_MEMBERS: usize = 4096;
const MAX_NESTING: usize = 32;

/// Where a value comes from. An earlier origin wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Own,
    Template,
    Tile,
    Class,
    /// The colour of the terrain set with this index among the tile's.
    Colour(usize),
}

/// Of two values for one name, that of the lower rank wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_colour: bool,
    is_default: bool,
    origin: Origin,
    /// The number of class properties that it lies in.
    nesting: usize,
}

pub(super) struct Value<'a> {
    pub text: &'a str,
    /// Its enum's name, if it has one, and that enum, if the project has it.
    pub custom_type: &'a str,
    pub enumeration: Option<&'a Enum>,
    pub is_int: bool,
    /// Another value that has as good a claim.
    pub rival: Option<&'a str>,
    rank: Rank,
}

impl Value<'_> {
    pub fn origin(&self) -> Origin {
        self.rank.origin
    }

    /// Whether the object or its template has it written under just this name.
    pub fn is_plainly_stated(&self) -> bool {
        self.rank.origin <= Origin::Template && self.rank.nesting == 0
    }
}

pub(super) type Values<'a> = BTreeMap<&'a str, Value<'a>>;

/// Works out values under one project.
pub(super) struct Inheritance<'a> {
    project: &'a Project,
    /// The classes of properties that the project lacks.
    pub unknown_classes: RefCell<BTreeSet<String>>,
}

/// Written properties and the defaults of a class, with where they come from.
struct Giver<'a> {
    origin: Origin,
    properties: &'a [Property],
    is_default: bool,
}

impl<'a> Inheritance<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, unknown_classes: RefCell::default() }
    }

    /// Of a layer or a tileset.
    pub fn of(&self, custom: &'a Custom, usage: Usage) -> Result<Values<'a>, String> {
        self.gather(self.givers(custom, usage, [Origin::Own, Origin::Class]))
    }

    pub fn of_tile(&self, tile: Option<&'a Tile>) -> Result<Values<'a>, String> {
        let Some(tile) = tile else { return Ok(Values::new()) };
        let colours = tile.colours.iter().enumerate();
        let colours = colours.flat_map(|(set, colour)| self.givers(colour, Usage::Colour, [Origin::Colour(set); 2]));
        self.gather(self.givers(&tile.custom, Usage::Tile, [Origin::Own, Origin::Class]).into_iter().chain(colours))
    }

    pub fn of_object(&self, object: &'a Object, tile: Option<&'a Tile>) -> Result<Values<'a>, String> {
        let defaults = match tile.filter(|_| object.custom.class.is_empty()) {
            Some(Tile { custom: Custom { class, .. }, .. }) => {
                self.project.members(class, Usage::Object).or(self.project.members(class, Usage::Tile))
            }
            None => self.project.members(&object.custom.class, Usage::Object),
        };
        let written = [
            (Origin::Own, Some(&object.custom)),
            (Origin::Template, object.template.as_ref().map(|template| &template.custom)),
            (Origin::Tile, tile.map(|tile| &tile.custom)),
        ];
        let written = written
            .into_iter()
            .filter_map(|(origin, custom)| Some(Giver { origin, properties: &custom?.properties, is_default: false }));
        self.gather(written.chain(defaults.map(|properties| Giver {
            origin: Origin::Class,
            properties,
            is_default: true,
        })))
    }

    fn givers(&self, custom: &'a Custom, usage: Usage, [own, class]: [Origin; 2]) -> [Giver<'a>; 2] {
        let defaults = self.project.members(&custom.class, usage).unwrap_or_default();
        [
            Giver { origin: own, properties: &custom.properties, is_default: false },
            Giver { origin: class, properties: defaults, is_default: true },
        ]
    }

    fn gather(&self, givers: impl IntoIterator<Item = Giver<'a>>) -> Result<Values<'a>, String> {
        let (mut values, mut classes, mut members) = (Values::new(), BTreeSet::new(), 0);
        for Giver { origin, properties, is_default } in givers {
            let rank = Rank { is_colour: matches!(origin, Origin::Colour(_)), is_default, origin, nesting: 0 };
            // A class property replaces an inherited one of its name whole.
            for property in properties.iter().filter(|property| !property.is_class || classes.insert(&property.name)) {
                self.add(&mut values, property, None, rank, &mut members)?;
            }
        }
        Ok(values)
    }

    /// `declared` is the member of a class that `property` is a value for. JSON leaves the type to it.
    fn add(
        &self,
        values: &mut Values<'a>,
        property: &'a Property,
        declared: Option<&'a Property>,
        rank: Rank,
        members: &mut usize,
    ) -> Result<(), String> {
        let typed = declared.filter(|_| property.custom_type.is_empty()).unwrap_or(property);
        let custom_type = typed.custom_type.as_str();
        if !property.is_class && !typed.is_class {
            let (enumeration, is_int) = (self.project.enumeration(custom_type), typed.is_int);
            offer(
                values,
                &property.name,
                Value { text: &property.value, custom_type, enumeration, is_int, rival: None, rank },
            );
            return Ok(());
        }
        let defaults = self.project.members(custom_type, Usage::Property).unwrap_or_else(|| {
            self.unknown_classes.borrow_mut().extend(Some(custom_type.to_owned()).filter(|name| !name.is_empty()));
            &[]
        });
        *members += property.members.len() + defaults.len();
        if *members > MAX_MEMBERS || rank.nesting >= MAX_NESTING {
            return Err(format!("the class `{custom_type}` holds itself, or more than {MAX_MEMBERS} members"));
        }
        let rank = Rank { nesting: rank.nesting + 1, ..rank };
        let named = |list: &'a [Property], name: &str| list.iter().find(|member| member.name == name);
        for member in &property.members {
            self.add(values, member, named(defaults, &member.name), rank, members)?;
        }
        let mut left = defaults.iter().filter(|default| named(&property.members, &default.name).is_none());
        left.try_for_each(|default| self.add(values, default, None, Rank { is_default: true, ..rank }, members))
    }
}

/// An empty value counts as one that is left out, unless it is an enum's.
fn offer<'a>(values: &mut Values<'a>, name: &'a str, value: Value<'a>) {
    match values.get_mut(name) {
        _ if value.text.is_empty() && value.custom_type.is_empty() => {}
        Some(known) if known.rank == value.rank && known.text != value.text => known.rival = Some(value.text),
        Some(known) if known.rank <= value.rank => {}
        _ => _ = values.insert(name, value),
    }
}
