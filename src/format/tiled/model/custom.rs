//! The class and the custom properties that nearly anything in Tiled can have.

use crate::format::tiled::syntax::Element;

#[derive(Default)]
pub struct Custom {
    pub class: String,
    pub properties: Vec<Property>,
}

/// A property as it is written.
pub struct Property {
    pub name: String,
    /// Whether its type is `int`. JSON does not say so of a class's members.
    pub is_int: bool,
    /// The name of its enum or class in the project, if it has one.
    pub custom_type: String,
    /// A list has commas between its items.
    pub value: String,
    /// Those of a class that are not left at their defaults.
    pub members: Vec<Property>,
    pub is_class: bool,
}

impl Custom {
    pub fn read(element: &Element) -> Self {
        // Tiled calls it `type` on tiles and objects, except in version 1.9, and `class` elsewhere.
        let has_type = matches!(element.name.as_str(), "tile" | "object") && !element.word("type").is_empty();
        let class = element.word(if has_type { "type" } else { "class" }).trim().to_owned();
        Self { class, properties: Property::all_of(element) }
    }
}

impl Property {
    pub fn all_of(owner: &Element) -> Vec<Self> {
        owner.all("property").map(Self::read).collect()
    }

    fn read(property: &Element) -> Self {
        let items: Vec<&str> = property.all("item").map(|item| item.word("value")).collect();
        let stated = property.text("value").or(property.text("default"));
        let value = stated.map_or_else(|| property.content.clone() + &items.join(","), str::to_owned);
        let members = Self::all_of(property);
        Self {
            name: property.word("name").to_owned(),
            is_int: property.word("type") == "int",
            custom_type: property.word("propertytype").to_owned(),
            value: value.trim().to_owned(),
            is_class: property.word("type") == "class" || !members.is_empty(),
            members,
        }
    }
}
