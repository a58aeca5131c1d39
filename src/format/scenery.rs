//! The things that a file names, and whose ids change as commands place and remove them.

use crate::{Applied, Avoidance, AvoidanceId, Command, Link, LinkId, MapBuilder, ObstacleId, Result, Shape, Sim};

/// A level that is being laid out, or one that is being played.
pub(super) trait Editable {
    fn edit(&mut self, command: Command) -> Result<Applied>;
}

impl Editable for MapBuilder {
    fn edit(&mut self, command: Command) -> Result<Applied> {
        self.apply_command(&command)
    }
}

impl Editable for Sim {
    fn edit(&mut self, command: Command) -> Result<Applied> {
        self.apply_command(&command)
    }
}

/// Each kind in file order.
#[derive(Clone, Debug, Default)]
pub(super) struct Scenery {
    pub sites: Vec<Site>,
    pub links: Vec<LinkSite>,
    pub areas: Vec<AreaSite>,
}

/// An obstacle or a gate.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Site {
    /// An outline from an editor may take several.
    pub shapes: Vec<Shape>,
    /// The teams that pass, if it is a gate.
    pub open_to: Option<Vec<u32>>,
    /// An id for each shape, while it stands.
    pub standing: Vec<ObstacleId>,
}

impl Site {
    pub fn new(shapes: Vec<Shape>, open_to: Option<Vec<u32>>) -> Self {
        Self { shapes, open_to, standing: Vec::new() }
    }

    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        for &shape in &self.shapes[self.standing.len()..] {
            let command = match self.open_to.clone() {
                Some(open_to) => Command::PlaceGate { shape, open_to },
                None => Command::PlaceObstacle { obstacle: shape },
            };
            if let Applied::Obstacle(id) = map.edit(command)? {
                self.standing.push(id);
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.drain(..).try_for_each(|obstacle| map.edit(Command::RemoveObstacle { obstacle }).map(drop))
    }

    pub fn set_gate(&mut self, map: &mut impl Editable, open_to: &[u32]) -> Result<()> {
        self.open_to = Some(open_to.to_vec());
        self.standing
            .iter()
            .try_for_each(|&gate| map.edit(Command::SetGate { gate, open_to: open_to.to_vec() }).map(drop))
    }
}

#[derive(Clone, Debug)]
pub(super) struct LinkSite {
    pub name: String,
    /// It stays closed if it is removed and placed again.
    pub link: Link,
    pub standing: Option<LinkId>,
}

impl LinkSite {
    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        if self.standing.is_none()
            && let Applied::Link(id) = map.edit(Command::AddLink { link: self.link.clone() })?
        {
            self.standing = Some(id);
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.take().map_or(Ok(()), |link| map.edit(Command::RemoveLink { link }).map(drop))
    }

    pub fn set_open(&mut self, map: &mut impl Editable, open: bool) -> Result<()> {
        self.link.open = open;
        let command = |link| if open { Command::OpenLink { link } } else { Command::CloseLink { link } };
        self.standing.map_or(Ok(()), |link| map.edit(command(link)).map(drop))
    }
}

/// An area to avoid.
#[derive(Clone, Debug)]
pub(super) struct AreaSite {
    pub area: Avoidance,
    pub standing: Option<AvoidanceId>,
}

impl AreaSite {
    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        let Avoidance { team, shape, extra_cost } = self.area;
        if self.standing.is_none()
            && let Applied::Avoidance(id) = map.edit(Command::AddAvoidance { team, shape, extra_cost })?
        {
            self.standing = Some(id);
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.take().map_or(Ok(()), |area| map.edit(Command::RemoveAvoidance { area }).map(drop))
    }
}
