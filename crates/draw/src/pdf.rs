//! Drawings as the pages of a PDF. Text stays text, in a subset of the font that is embedded.
//!
//! Each character gets a code of its own, in the order of first use. So even one that the font
//! lacks can be searched for and copied.

use std::collections::HashMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;

use crate::font::Font;
use crate::svg::{Pair, Shape, legible};
use crate::{Anchor, Colour, Svg};

const FONT_KEY: Name<'_> = Name(b"F");
/// Six capitals and a plus mark a font as a subset.
const FONT_NAME: Name<'_> = Name(b"UNRIDL+DejaVuSans");
const CODES: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// How far the handles of a Bézier quarter circle reach, as a share of its radius.
const HANDLE: f64 = 0.552_284_75;
const COMPRESSION: u8 = 3;

/// A drawing that has been written into a file.
#[derive(Clone, Copy)]
pub(crate) struct Layer(Ref);

/// A file in the making. It keeps drawings only in their compressed form.
pub(crate) struct Writer {
    file: File,
    script: Script,
    tree: Ref,
    font: Ref,
    pages: Vec<Ref>,
}

impl Default for Writer {
    fn default() -> Self {
        let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
        let [tree, font] = file.references();
        let script = Script { font: Font::new(), characters: Vec::new(), codes: HashMap::new() };
        Self { file, script, tree, font, pages: Vec::new() }
    }
}

impl Writer {
    /// Writes `drawing`, which is as large as its page, in points.
    pub fn layer(&mut self, drawing: &Svg) -> Layer {
        let ([id], mut content) = (self.file.references(), Content::new());
        // A PDF counts upwards from the foot of the page.
        content.save_state().transform([1.0, 0.0, 0.0, -1.0, 0.0, drawing.size().1 as f32]);
        content.set_line_cap(LineCapStyle::RoundCap);
        paint(&drawing.shapes, &mut content, &mut self.script);
        content.restore_state();
        self.file.stream(id, &content.finish());
        Layer(id)
    }

    /// Adds a page that shows `layers`, each over the one before.
    pub fn page(&mut self, (width, height): Pair, layers: &[Layer]) {
        let [id] = self.file.references();
        let mut page = self.file.pdf.page(id);
        page.parent(self.tree).media_box(Rect::new(0.0, 0.0, width as f32, height as f32));
        page.contents_array(layers.iter().map(|layer| layer.0));
        page.resources().fonts().pair(FONT_KEY, self.font);
        self.pages.push(id);
    }

    /// The whole file.
    pub fn finish(self, title: Option<&str>) -> Vec<u8> {
        let Self { mut file, script, tree, font, pages } = self;
        let [catalogue] = file.references();
        file.pdf.catalog(catalogue).pages(tree);
        file.pdf.pages(tree).count(pages.len() as i32).kids(pages);
        if let Some(title) = title {
            let [information] = file.references();
            file.pdf.document_info(information).title(TextStr(&legible(title)));
        }
        script.embed(font, &mut file);
        file.pdf.finish()
    }
}

struct File {
    pdf: Pdf,
    next: Ref,
}

impl File {
    fn references<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next.bump())
    }

    fn stream(&mut self, id: Ref, bytes: &[u8]) {
        self.pdf.stream(id, &compress_to_vec_zlib(bytes, COMPRESSION)).filter(Filter::FlateDecode);
    }
}

fn paint(shapes: &[Shape], content: &mut Content, script: &mut Script) {
    let parts = |Colour(red, green, blue)| [red, green, blue].map(|part| f32::from(part) / 255.0);
    let filling = |content: &mut Content, colour| {
        let [red, green, blue] = parts(colour);
        content.set_fill_rgb(red, green, blue);
    };
    let stroking = |content: &mut Content, colour, width: f64| {
        let [red, green, blue] = parts(colour);
        content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
    };
    let circle = |content: &mut Content, (x, y): Pair, radius: f64| {
        outline(content, (x - radius, y - radius), (2.0 * radius, 2.0 * radius), radius);
    };
    for shape in shapes {
        match *shape {
            Shape::Rectangle { corner, size, rounding, fill } => {
                filling(content, fill);
                outline(content, corner, size, rounding);
                content.fill_nonzero();
            }
            Shape::Disc { centre, radius, fill } => {
                filling(content, fill);
                circle(content, centre, radius);
                content.fill_nonzero();
            }
            Shape::Ring { centre, radius, width, stroke } => {
                stroking(content, stroke, width);
                circle(content, centre, radius);
                content.stroke();
            }
            Shape::Line { from, to, width, stroke } => {
                stroking(content, stroke, width);
                content.move_to(from.0 as f32, from.1 as f32).line_to(to.0 as f32, to.1 as f32);
                content.stroke();
            }
            Shape::Text { baseline: (x, y), anchor, size, fill, ref text } => {
                let share = match anchor {
                    Anchor::Start => 0.0,
                    Anchor::Middle => 0.5,
                    Anchor::End => 1.0,
                };
                let left = x - share * size * script.font.width(text);
                filling(content, fill);
                content.begin_text().set_font(FONT_KEY, size as f32);
                content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left as f32, y as f32]);
                content.show(Str(&script.encode(text))).end_text();
            }
            Shape::Moving { ref stops, ref shapes } => {
                let still = Shape::Group { origin: stops[0].1, scale: 1.0, shapes: shapes.clone() };
                paint(&[still], content, script);
            }
            Shape::Group { origin: (x, y), scale, ref shapes } => {
                content.save_state().transform([scale, 0.0, 0.0, scale, x, y].map(|it| it as f32));
                paint(shapes, content, script);
                content.restore_state();
            }
        }
    }
}

/// The path of a rectangle whose corners have this `radius`.
fn outline(content: &mut Content, (x, y): Pair, (width, height): Pair, radius: f64) {
    if radius <= 0.0 {
        content.rect(x as f32, y as f32, width as f32, height as f32);
        return;
    }
    let radius = radius.min(width / 2.0).min(height / 2.0);
    // Each corner, clockwise, with the direction in which the path comes to it.
    let corners = [
        ((x + width, y), (1.0, 0.0)),
        ((x + width, y + height), (0.0, 1.0)),
        ((x, y + height), (-1.0, 0.0)),
        ((x, y), (0.0, -1.0)),
    ];
    content.move_to((x + radius) as f32, y as f32);
    for ((x, y), (across, down)) in corners {
        let before = |reach: f64| ((x - across * reach) as f32, (y - down * reach) as f32);
        let after = |reach: f64| ((x - down * reach) as f32, (y + across * reach) as f32);
        let inset = radius * (1.0 - HANDLE);
        let [start, first, second, end] =
            [before(radius), before(inset), after(inset), after(radius)];
        content.line_to(start.0, start.1);
        content.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
    }
    content.close_path();
}

/// The characters that the pages use. Their codes count from 1.
struct Script {
    font: Font,
    characters: Vec<char>,
    codes: HashMap<char, u16>,
}

impl Script {
    fn encode(&mut self, text: &str) -> Vec<u8> {
        let Self { characters, codes, .. } = self;
        let mut code = |character| {
            *codes.entry(character).or_insert_with(|| {
                let code = u16::try_from(characters.len() + 1);
                code.inspect(|_| characters.push(character)).unwrap_or(0)
            })
        };
        text.chars().flat_map(|character| code(character).to_be_bytes()).collect()
    }

    fn embed(&self, id: Ref, file: &mut File) {
        let Self { font, characters, .. } = self;
        let [descendant, descriptor, program, glyph_map, unicode_map] = file.references();
        let (mut kept, mut glyphs) = (GlyphRemapper::new(), vec![0; 2]);
        let mut unicode = UnicodeCmap::new(Name(b"Custom"), CODES);
        for (code, &character) in (1..=u16::MAX).zip(characters) {
            glyphs.extend(kept.remap(font.glyph(character).0).to_be_bytes());
            unicode.pair(code, character);
        }
        let subset = subsetter::subset(Font::file(), 0, &kept).expect("the embedded font is sound");
        file.stream(program, &subset);
        file.stream(glyph_map, &glyphs);
        file.stream(unicode_map, &unicode.finish());

        let mut whole = file.pdf.type0_font(id);
        whole.base_font(FONT_NAME).encoding_predefined(Name(b"Identity-H"));
        whole.descendant_font(descendant).to_unicode(unicode_map);
        whole.finish();

        let mut part = file.pdf.cid_font(descendant);
        part.subtype(CidFontType::Type2).base_font(FONT_NAME).system_info(CODES);
        part.font_descriptor(descriptor).cid_to_gid_map_stream(glyph_map);
        let widths = characters.iter().map(|&it| (1000.0 * font.advance(it)) as f32);
        part.widths().consecutive(1, widths);
        part.finish();

        let thousandths = |units: i16| (1000.0 * font.share(units)) as f32;
        let bounds = font.0.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
        let ascent = thousandths(font.0.ascender());
        let mut facts = file.pdf.font_descriptor(descriptor);
        facts.name(FONT_NAME).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top));
        facts.italic_angle(0.0).ascent(ascent).descent(thousandths(font.0.descender()));
        facts.cap_height(font.0.capital_height().map_or(ascent, thousandths));
        facts.stem_v(0.0).font_file2(program);
    }
}
