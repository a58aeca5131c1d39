//! A Tiled project, for its custom classes and enums.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::custom::Property;
use crate::format::error::Result;
use crate::format::source::{Source, path_beside};
use crate::format::tiled::syntax::parse;

/// The default stands for a map that has no project.
#[derive(Default)]
pub struct Project {
    /// Classes for different uses may share a name.
    classes: BTreeMap<String, Vec<Class>>,
    enums: BTreeMap<String, Enum>,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
}

struct Class {
    /// With none, it is for anything.
    uses: Vec<String>,
    members: Vec<Property>,
}

pub struct Enum {
    pub values: Vec<String>,
    pub is_flags: bool,
    pub is_saved_as_number: bool,
}

/// What a class is given to.
#[derive(Clone, Copy)]
pub enum Usage {
    Property,
    Layer,
    Object,
    Tile,
    Tileset,
    Colour,
}

impl Project {
    pub fn read(source: &Source) -> Result<Self> {
        let root = parse(source, "project")?;
        let mut project = Self { files: source.path().map(Path::to_owned).into_iter().collect(), ..Self::default() };
        for custom in root.all("propertytype") {
            let name = custom.word("name").to_owned();
            let list = |key| custom.all(key).map(|item| item.word("value").to_owned()).collect();
            if custom.word("type") == "class" {
                let class = Class { uses: list("useas"), members: Property::all_of(custom) };
                project.classes.entry(name).or_default().push(class);
            } else {
                let (is_flags, is_saved_as_number) =
                    (custom.flag("valuesasflags") == Some(true), custom.word("storagetype") == "int");
                project.enums.insert(name, Enum { values: list("values"), is_flags, is_saved_as_number });
            }
        }
        let object_types = source.path().map(|path| path_beside(path, root.word("objecttypesfile")));
        if let Some(path) = object_types.filter(|path| path.is_file()) {
            project.add_object_types(path)?;
        }
        Ok(project)
    }

    /// Before Tiled 1.9, the classes of tiles and objects had a file of their own. The editor does without a missing one.
    fn add_object_types(&mut self, path: PathBuf) -> Result<()> {
        for class in parse(&Source::load(&path)?, "objecttypes")?.all("objecttype") {
            let (uses, members) = (vec!["tile".to_owned(), "object".to_owned()], Property::all_of(class));
            self.classes.entry(class.word("name").to_owned()).or_default().push(Class { uses, members });
        }
        self.files.push(path);
        Ok(())
    }

    /// The projects in the nearest folder that has any, from a map's upwards, in the order of their names.
    pub fn nearest_to(map: &Path) -> Vec<PathBuf> {
        let projects_in = |folder: &Path| {
            let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let mut projects: Vec<PathBuf> = files.filter(|path| is_project(path)).collect();
            projects.sort();
            projects
        };
        let folder = std::path::absolute(map).ok().and_then(|map| map.parent()?.canonicalize().ok());
        folder
            .iter()
            .flat_map(|folder| folder.ancestors())
            .map(projects_in)
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// The members of a class, with their defaults.
    pub fn members(&self, class: &str, usage: Usage) -> Option<&[Property]> {
        let usage = match usage {
            Usage::Property => "property",
            Usage::Layer => "layer",
            Usage::Object => "object",
            Usage::Tile => "tile",
            Usage::Tileset => "tileset",
            Usage::Colour => "wangcolor",
        };
        let fits = |class: &&Class| class.uses.is_empty() || class.uses.iter().any(|listed| listed == usage);
        self.classes.get(class)?.iter().find(fits).map(|class| class.members.as_slice())
    }

    pub fn enumeration(&self, name: &str) -> Option<&Enum> {
        self.enums.get(name)
    }
}

fn is_project(path: &Path) -> bool {
    // macOS leaves a `._` twin of each file on a foreign disk.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".tiled-project") && !name.starts_with("._") && path.is_file()
}
