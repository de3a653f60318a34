//! Shapes and text on a picture.

use std::sync::LazyLock;

use cosmic_text::{
    Attrs, Buffer, Ellipsize, EllipsizeHeightLimit, FontSystem, Metrics, Shaping, SwashCache, Weight, Wrap, fontdb,
};
use tiny_skia::{Color, FillRule, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::report::passage::{Mark, Passage};
use crate::text::terminal;

/// A colour as `0xRRGGBB`.
pub type Rgb = u32;

pub const WHITE: Rgb = 0xffffff;
pub const INK: Rgb = 0x111827;

/// The bundled font makes recordings look the same on every machine. System fonts fill in the scripts that it lacks.
static FONTS: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_data(include_bytes!("../../openapps/fonts/Inter-Regular.ttf").to_vec());
    fonts.load_font_data(include_bytes!("../../openapps/fonts/Inter-SemiBold.ttf").to_vec());
    let bundled = fonts.faces().find_map(|face| face.families.first()).map(|(name, _)| name.clone());
    fonts.set_sans_serif_family(bundled.unwrap_or_default());
    fonts.load_system_fonts();
    fonts
});

/// Left, top, width and height.
#[derive(Clone, Copy)]
pub struct Area(pub f32, pub f32, pub f32, pub f32);

impl Area {
    pub fn grown(self, by: f32) -> Self {
        Self(self.0 - by, self.1 - by, self.2 + 2.0 * by, self.3 + 2.0 * by)
    }

    pub fn rounded(self, radius: f32) -> Option<Path> {
        let Self(left, top, width, height) = self;
        let (right, bottom, r) = (left + width, top + height, radius.min(width / 2.0).min(height / 2.0));
        let mut path = PathBuilder::new();
        path.move_to(left + r, top);
        path.line_to(right - r, top);
        path.quad_to(right, top, right, top + r);
        path.line_to(right, bottom - r);
        path.quad_to(right, bottom, right - r, bottom);
        path.line_to(left + r, bottom);
        path.quad_to(left, bottom, left, bottom - r);
        path.line_to(left, top + r);
        path.quad_to(left, top, left + r, top);
        path.close();
        path.finish()
    }
}

fn paint(colour: Rgb, opacity: f32) -> Paint<'static> {
    let [_, red, green, blue] = colour.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color(Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8));
    paint
}

/// A picture that is drawn on in the units of a layout, whatever its size in pixels.
#[derive(Clone)]
pub struct Picture {
    pub pixels: Pixmap,
    /// Pixels for each unit.
    pub scale: f32,
}

impl Picture {
    pub fn width(&self) -> f32 {
        self.pixels.width() as f32 / self.scale
    }

    pub fn height(&self) -> f32 {
        self.pixels.height() as f32 / self.scale
    }
}

/// A path is `None` when it is empty, and then nothing is drawn.
pub fn fill(Picture { pixels, scale }: &mut Picture, path: &Option<Path>, colour: Rgb, opacity: f32) {
    if let Some(path) = path {
        pixels.fill_path(path, &paint(colour, opacity), FillRule::Winding, Transform::from_scale(*scale, *scale), None);
    }
}

pub fn outline(Picture { pixels, scale }: &mut Picture, path: &Option<Path>, colour: Rgb, width: f32) {
    if let Some(path) = path {
        let stroke = Stroke { width, line_join: tiny_skia::LineJoin::Round, ..Stroke::default() };
        pixels.stroke_path(path, &paint(colour, 1.0), &stroke, Transform::from_scale(*scale, *scale), None);
    }
}

/// Copies rows of RGBA pixels, `width` pixels each, which must fit.
pub fn paste(picture: &mut Pixmap, pixels: &[u8], width: u32, left: u32, top: u32) {
    let stride = picture.width() as usize * 4;
    let rows = picture.data_mut().chunks_exact_mut(stride).skip(top as usize);
    for (row, source) in rows.zip(pixels.chunks_exact(width as usize * 4)) {
        row[left as usize * 4..][..source.len()].copy_from_slice(source);
    }
}

/// How text looks, and the most lines that it may take.
#[derive(Clone, Copy)]
pub struct Style {
    size: f32,
    colour: Rgb,
    weight: Weight,
    lines: usize,
}

impl Style {
    /// One line of regular text.
    pub const fn new(size: f32, colour: Rgb) -> Self {
        Self { size, colour, weight: Weight::NORMAL, lines: 1 }
    }

    pub const fn bold(self) -> Self {
        Self { weight: Weight::SEMIBOLD, ..self }
    }

    pub const fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }
}

/// Text that is laid out and ready to draw.
pub struct Text {
    buffer: Buffer,
    colour: Rgb,
    pub width: f32,
    pub height: f32,
}

/// A highlight's background and text colour, indexed by a glyph's metadata: plain, required or private.
const HIGHLIGHTS: [Option<(Rgb, Rgb)>; 3] = [None, Some((0xc7f5dc, 0x05603a)), Some((0xffd5d2, 0xa3150c))];

/// Lays out and draws text.
pub struct Typesetter {
    fonts: FontSystem,
    glyphs: SwashCache,
}

impl Typesetter {
    pub fn new() -> Self {
        Self { fonts: FontSystem::new_with_locale_and_db("en-US".to_owned(), FONTS.clone()), glyphs: SwashCache::new() }
    }

    /// Lays out `passage` as one paragraph, shortened to the style's lines.
    pub fn set(&mut self, passage: &Passage, style: Style, width: f32) -> Text {
        // Inter's letters average a little over half an em.
        let fits = (width / (style.size * 0.53)) as usize * style.lines;
        let pieces = passage.excerpt(fits).0;
        let texts: Vec<_> = pieces.iter().map(|piece| terminal::line(&piece.text)).collect();
        let plain = Attrs::new().weight(style.weight);
        let spans = texts.iter().zip(&pieces).map(|(text, piece)| {
            let highlight = piece.mark.map_or(0, |mark| if mark == Mark::Private { 2 } else { 1 });
            (text.as_str(), plain.clone().metadata(highlight))
        });
        let mut buffer = Buffer::new_empty(Metrics::new(style.size, (style.size * 1.42).round()));
        buffer.set_size(Some(width), None);
        buffer.set_wrap(Wrap::WordOrGlyph);
        buffer.set_rich_text(spans, &plain, Shaping::Advanced, Some(cosmic_text::Align::Left));
        buffer.shape_until_scroll(&mut self.fonts, false);
        if buffer.layout_runs().count() > style.lines {
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(style.lines)));
            buffer.shape_until_scroll(&mut self.fonts, false);
        }
        let width = buffer.layout_runs().map(|line| line.line_w).fold(0.0, f32::max);
        let height = buffer.layout_runs().map(|line| line.line_height).sum();
        Text { buffer, colour: style.colour, width, height }
    }

    /// Draws the first `share` of the text, from 0 to 1, in the order in which it is typed.
    pub fn draw(&mut self, picture: &mut Picture, text: &Text, left: f32, top: f32, share: f32) {
        let scale = picture.scale;
        for line in text.buffer.layout_runs() {
            let typed = (line.text.len() as f32 * share) as usize;
            let glyphs: Vec<_> = line.glyphs.iter().filter(|glyph| glyph.start < typed).collect();
            for run in glyphs.chunk_by(|a, b| a.metadata == b.metadata && a.level == b.level) {
                if let Some((background, _)) = HIGHLIGHTS[run[0].metadata] {
                    let start = run.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
                    let width: f32 = run.iter().map(|glyph| glyph.w).sum();
                    let area = Area(left + start - 2.0, top + line.line_top + 1.0, width + 4.0, line.line_height - 2.0);
                    fill(picture, &area.rounded(4.0), background, 1.0);
                }
            }
            for glyph in glyphs {
                let colour = HIGHLIGHTS[glyph.metadata].map_or(text.colour, |(_, colour)| colour);
                let at = glyph.physical((left * scale, ((top + line.line_y) * scale).round()), scale);
                self.glyphs.with_pixels(&mut self.fonts, at.cache_key, cosmic_text::Color(colour), |x, y, colour| {
                    blend(&mut picture.pixels, at.x + x, at.y + y, colour.as_rgba());
                });
            }
        }
    }

    /// Lays out and draws plain text.
    pub fn write(&mut self, picture: &mut Picture, text: &str, style: Style, left: f32, top: f32, width: f32) -> Text {
        let text = self.set(&text.into(), style, width);
        self.draw(picture, &text, left, top, 1.0);
        text
    }
}

fn blend(picture: &mut Pixmap, x: i32, y: i32, [red, green, blue, alpha]: [u8; 4]) {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    if alpha == 0 || x < 0 || y < 0 || x >= width || y >= height {
        return;
    }
    let pixel = &mut picture.data_mut()[(y * width + x) as usize * 4..];
    let mix = |under: u8, over: u8| ((under as u32 * (255 - alpha as u32) + over as u32 * alpha as u32) / 255) as u8;
    (pixel[0], pixel[1], pixel[2]) = (mix(pixel[0], red), mix(pixel[1], green), mix(pixel[2], blue));
}
