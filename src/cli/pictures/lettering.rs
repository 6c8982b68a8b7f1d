//! Text as pixels, in DejaVu Sans Bold.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::bold()).expect("the font is sound"));

pub(super) fn has_glyphs(text: &str) -> bool {
    text.chars().all(|letter| FONT.glyph_id(letter).0 != 0)
}

/// Visits each pixel that the text touches, with the share of it that is covered. The text is
/// centred on `[0, 0]`, and made smaller than `height` if it would be wider than `width`.
pub(super) fn write(text: &str, height: f32, width: f32, mut visit: impl FnMut([i32; 2], f32)) {
    let length = |height: f32| -> f32 {
        text.chars().map(|letter| FONT.as_scaled(height).h_advance(FONT.glyph_id(letter))).sum()
    };
    let height = height * (width / length(height)).min(1.0);
    // Anything smaller is a smudge.
    if height < 6.0 {
        return;
    }
    let mut x = -length(height) / 2.0;
    for letter in text.chars() {
        let glyph = FONT
            .glyph_id(letter)
            .with_scale_and_position(height, point(x, (0.31 * height).round()));
        x += FONT.as_scaled(height).h_advance(glyph.id);
        if let Some(outline) = FONT.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|right, down, share| {
                visit([corner.x as i32 + right as i32, corner.y as i32 + down as i32], share)
            });
        }
    }
}
