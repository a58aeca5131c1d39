//! Links: ladders, drops and teleporters.

use super::slots::Slotted;
use super::{ClassId, LinkId, Map};
use crate::error::{Error, ErrorKind, Result, check_range};
use crate::geometry::cell_of;
use crate::hash::Mixer;
use crate::limits::{MAX_LINK_SECONDS, MAX_LINKS};
use crate::point::Point;

/// A ladder, drop or teleporter: a way between two points that takes a set time.
///
/// A class uses each end from the closest clear place, which must have no barrier between it and
/// the end, and leave the unit's rim within a cell of it. Flying classes use no links.
///
/// Its values are checked when it is added.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub(crate) ends: [Point; 2],
    pub(crate) seconds: f32,
    pub(crate) both_ways: bool,
    /// Sorted, with none twice. `None` admits all.
    pub(crate) classes: Option<Vec<ClassId>>,
    pub(crate) capacity: Option<u32>,
    pub(crate) open: bool,
}

impl Link {
    /// An open link for all classes that leads one way, and takes `seconds` to cross.
    pub fn new(from: impl Into<Point>, to: impl Into<Point>, seconds: f32) -> Self {
        Self { ends: [from.into(), to.into()], seconds, both_ways: false, classes: None, capacity: None, open: true }
    }

    /// Lets it be crossed backwards too.
    #[must_use]
    pub fn both_ways(mut self, both_ways: bool) -> Self {
        self.both_ways = both_ways;
        self
    }

    /// Keeps it for these classes.
    #[must_use]
    pub fn for_classes(mut self, classes: &[ClassId]) -> Self {
        let mut classes = classes.to_vec();
        classes.sort_unstable();
        classes.dedup();
        self.classes = Some(classes);
        self
    }

    /// Lets no more than so many units cross at once, both ways together. The rest queue.
    #[must_use]
    pub fn with_capacity(mut self, capacity: u32) -> Self {
        self.capacity = Some(capacity);
        self
    }

    /// How many units can cross at once, if that is limited.
    pub fn capacity(&self) -> Option<u32> {
        self.capacity
    }

    /// Where it begins.
    pub fn from(&self) -> Point {
        self.ends[0]
    }

    /// Where it ends.
    pub fn to(&self) -> Point {
        self.ends[1]
    }

    /// The time that it takes to cross.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Whether it can be crossed backwards too.
    pub fn is_both_ways(&self) -> bool {
        self.both_ways
    }

    /// Whether it is meant for a class.
    pub fn admits(&self, class: ClassId) -> bool {
        self.classes.as_ref().is_none_or(|classes| classes.contains(&class))
    }

    /// Whether it can be entered now.
    pub fn is_open(&self) -> bool {
        self.open
    }

    pub(crate) fn check(&self, map: &Map) -> Result<()> {
        for end in self.ends {
            end.check("a link's end")?;
            if !map.bounds.contains(cell_of(end.at)) {
                let [width, height] = map.size();
                let message = format!("a link's end at {} is off the map of {width} x {height} cells", end.at);
                return Err(Error::new(ErrorKind::OffMap, message));
            }
        }
        check_range("a link's seconds", self.seconds, 0.0, MAX_LINK_SECONDS)?;
        if self.capacity == Some(0) {
            return Err(Error::invalid("a link's capacity must be at least 1"));
        }
        self.classes.iter().flatten().try_for_each(|&class| map.class(class).map(drop))
    }
}

impl Slotted for Link {
    const NAMES: [&str; 2] = ["link", "links"];
    const LIMIT: usize = MAX_LINKS;

    fn fingerprint(&self) -> u32 {
        let values = self.ends.iter().flat_map(Point::position).chain([self.seconds]);
        Mixer::of_words(values.map(|value| (value + 0.0).to_bits())) as u32
    }
}

impl Map {
    /// Every link, open or closed.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.links.iter().map(|(index, check, link)| (LinkId { index, check }, link))
    }

    /// One link.
    ///
    /// # Errors
    /// If the id is stale or belongs to another map.
    pub fn link(&self, id: LinkId) -> Result<&Link> {
        self.links.get(id.index, id.check)
    }

    pub(crate) fn link_in_slot(&self, index: u32) -> Option<(LinkId, &Link)> {
        self.links.entry(index).map(|(check, link)| (LinkId { index, check }, link))
    }

    /// The id that a link gets if it is added next, or why it is refused.
    pub(crate) fn next_link_id(&self, link: &Link) -> Result<LinkId> {
        link.check(self)?;
        self.links.next_id(link).map(|(index, check)| LinkId { index, check })
    }
}
