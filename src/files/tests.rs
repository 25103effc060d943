use std::fs::{self, File};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Rgba, RgbaImage};
use tempfile::{TempDir, tempdir};

use super::*;

const FORMATS: [ImageFormat; 6] = {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    [Png, Jpeg, Bmp, Gif, WebP, Tiff]
};
const NO_INPUTS: &[&Path] = &[];

fn sample() -> DynamicImage {
    RgbaImage::from_fn(16, 8, |x, y| Rgba([x as u8 * 8, y as u8 * 8, 200, 255])).into()
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn decode(bytes: &[u8]) -> anyhow::Result<RgbaImage> {
    picture::decode(Cursor::new(bytes))
}

fn saved(folder: &TempDir, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    path
}

#[track_caller]
fn assert_refused<T>(result: anyhow::Result<T>, path: &Path, cause: &str) {
    let message = format!("{:#}", result.err().expect("it should be refused"));
    assert!(message.contains(&path.display().to_string()) && message.contains(cause), "{message}");
}

#[test]
fn every_format_and_depth_opens_under_a_wrong_name() {
    let folder = tempdir().unwrap();
    let deep = encoded(sample().into_rgba16(), ImageFormat::Png);
    for bytes in FORMATS.map(|format| encoded(sample(), format)).into_iter().chain([deep]) {
        let picture = open_picture(&saved(&folder, "shot.TXT", bytes)).unwrap();
        let errors = picture.iter().zip(sample().into_bytes()).map(|(a, b)| a.abs_diff(b));
        assert_eq!(picture.dimensions(), (16, 8));
        assert!(errors.max() < Some(8));
    }
}

#[test]
fn a_png_with_a_palette_opens() {
    // Two pixels of one bit each, whose colours happen to spell "red" and "hue".
    let bytes = b"\x89PNG\x0d\x0a\x1a\x0a\0\0\0\x0dIHDR\0\0\0\x02\0\0\0\x01\x01\x03\0\0\0\xce\xec\xed\xc9\0\0\0\x06\
        PLTEredhue\x2fO\x0f\x90\0\0\0\x0aIDAT\
        x\x9ccp\0\0\0B\0A\x29\x37\xf4\xef\0\0\0\0IEND\xaeB\x60\x82";
    let picture = decode(bytes).unwrap();
    assert_eq!(picture.into_raw(), b"red\xffhue\xff");
}

/// Only what follows the last pixel may be missing.
#[test]
fn a_picture_cut_anywhere_is_refused_or_has_every_pixel() {
    for format in FORMATS {
        let bytes = encoded(sample(), format);
        let whole = decode(&bytes).unwrap();
        for length in 0..bytes.len() {
            let cut = decode(&bytes[..length]).ok();
            assert!(cut.is_none_or(|cut| cut == whole), "{format:?} at {length}");
        }
        let padded = [&bytes[..], b"\0\0 and a trailer"].concat();
        assert_eq!(decode(&padded).unwrap(), whole, "{format:?}");
    }
}

#[test]
fn a_jpeg_that_has_its_end_but_lacks_its_middle_is_refused() {
    let bytes = encoded(image::open("fixtures/still-4.png").unwrap(), ImageFormat::Jpeg);
    let spliced = [&bytes[..bytes.len() / 2], &bytes[bytes.len() - 100..]].concat();
    assert!(decode(&spliced).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn what_is_transparent_is_black_unless_everything_is() {
    let opened = |alphas: [u8; 3]| {
        let picture = RgbaImage::from_fn(3, 1, |x, _| Rgba([200, 200, 200, alphas[x as usize]]));
        let opened = decode(&encoded(picture, ImageFormat::Png)).unwrap();
        [0, 1, 2].map(|x| opened[(x, 0)][0])
    };
    assert_eq!(opened([255, 51, 0]), [200, 40, 0]);
    assert_eq!(opened([0; 3]), [200; 3]);
    assert_eq!(opened([128; 3]), [200; 3]);
}

#[test]
fn a_photograph_is_turned_as_its_camera_was() {
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    sample().into_rgb8().write_with_encoder(encoder).unwrap();
    assert_eq!(decode(&bytes).unwrap().dimensions(), (8, 16));
}

#[test]
fn the_limits_are_exact() {
    let folder = tempdir().unwrap();
    let strip = |width| encoded(GrayImage::new(width, 1), ImageFormat::Png);
    assert!(open_picture(&saved(&folder, "widest", strip(MAX_PICTURE_SIDE))).is_ok());
    let wide = saved(&folder, "wide", strip(MAX_PICTURE_SIDE + 1));
    assert_refused(open_picture(&wide), &wide, "limit of 16384 pixels");
    File::options().write(true).open(&wide).unwrap().set_len(MAX_PICTURE_BYTES + 1).unwrap();
    assert_refused(open_picture(&wide), &wide, "limit of 256 MiB");

    let mut header = encoded(GrayImage::new(1, 1), ImageFormat::Bmp);
    for (height, cause) in [(5120u32, "cut short"), (5121, "limit of 41943040 pixels")] {
        header[18..26].copy_from_slice([8192, height].map(u32::to_le_bytes).as_flattened());
        let large = saved(&folder, "large", &header);
        assert_refused(open_picture(&large), &large, cause);
    }

    let longest = "#".repeat(MAX_TEXT_BYTES as usize);
    assert_eq!(read_text(&saved(&folder, "longest", &longest)).unwrap(), longest);
    let long = saved(&folder, "long", longest + "#");
    assert_refused(open_either(&long), &long, "limit of 1 MiB");
}

#[test]
fn what_is_no_input_is_refused_with_its_name_and_cause() {
    let folder = tempdir().unwrap();
    for (path, cause) in [
        (saved(&folder, "empty.png", ""), "is empty"),
        (
            saved(&folder, "archive.png", b"PK\x03\x04\0\0"),
            "opened as a picture: it is not a picture",
        ),
        (folder.path().join("missing.png"), "no such file"),
        (folder.path().to_owned(), "is a folder"),
        #[cfg(unix)]
        (PathBuf::from("/dev/zero"), "over the limit"),
    ] {
        assert_refused(open_either(&path), &path, cause);
    }
}

#[test]
fn text_is_text_whatever_its_encoding_or_first_letters() {
    let folder = tempdir().unwrap();
    let wide: Vec<u8> = "\u{feff}R O".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, text) in [(&wide[..], "R O"), (b"BM final", "BM final"), (b"P1 won", "P1 won")] {
        let input = open_either(&saved(&folder, "board.png", bytes));
        assert!(matches!(input, Ok(Input::Text(read)) if read == text));
    }
}

#[test]
fn a_folder_lists_pictures_by_content_and_broken_ones_by_name() {
    let (folder, png) = (tempdir().unwrap(), encoded(sample(), ImageFormat::Png));
    let listed = [
        saved(&folder, ".hidden.png", &png),
        saved(&folder, "a", &png),
        saved(&folder, "b.PNG", ""),
        #[cfg(target_os = "linux")]
        saved(
            &folder,
            <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xe9.\xff"),
            &png,
        ),
    ];
    saved(&folder, "a.board", "R O Y");
    saved(&folder, "._b.png", b"\0\x05\x16\x07");
    saved(&folder, ".tmpAb12Cd", &png[..png.len() - 20]);
    saved(&folder, "notes", "BM final");
    fs::create_dir(folder.path().join("c.png")).unwrap();
    assert_eq!(pictures_in(folder.path()).unwrap(), listed);
}

#[test]
fn no_output_overwrites_an_input_under_another_name() {
    let folder = tempdir().unwrap();
    let (input, link) = (saved(&folder, "shot.png", "precious"), folder.path().join("link.png"));
    fs::hard_link(&input, &link).unwrap();
    assert_refused(Outputs::new([&input], true).picture(&link), &link, "also an input");
}

/// To open every input again for each output would take quadratic time.
#[test]
fn the_inputs_are_opened_once_for_all_outputs() {
    let folder = tempdir().unwrap();
    let (input, moved) = (saved(&folder, "shot.png", "precious"), folder.path().join("moved.png"));
    let outputs = Outputs::new([&input], true);
    fs::rename(&input, &moved).unwrap();
    assert_refused(outputs.picture(&moved), &moved, "also an input");
}

#[test]
fn an_output_replaces_the_old_one_only_if_forced_and_leaves_nothing_else() {
    let folder = tempdir().unwrap();
    let output = saved(&folder, "out.PNG", "old");
    assert_refused(Outputs::new(NO_INPUTS, false).picture(&output), &output, "--force");
    let outputs = Outputs::new(NO_INPUTS, true);
    outputs.picture(&output).unwrap().save(sample().into_rgba8()).unwrap();
    assert_eq!(open_picture(&output).unwrap(), sample().into_rgba8());
    for (name, cause) in
        [("out.doc", "extension"), ("nowhere/out.png", "no folder"), ("new.png/", "is a folder")]
    {
        let path = folder.path().join(name);
        assert_refused(outputs.picture(&path), &path, cause);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_that_appears_during_the_work_is_not_replaced() {
    let folder = tempdir().unwrap();
    let file = Outputs::new(NO_INPUTS, false).text(&folder.path().join("late")).unwrap();
    let late = saved(&folder, "late", "precious");
    assert_refused(file.write(b"new"), &late, "exists");
    assert_eq!(fs::read(late).unwrap(), b"precious");
}
