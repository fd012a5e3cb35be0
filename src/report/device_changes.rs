//! What differs between two devices' facts, under the names that the record has for them.

use serde_json::Value;

use crate::device::Device;

pub fn device_changes(old: &Device, new: &Device) -> Vec<String> {
    let [old, new] = [old, new].map(|device| serde_json::to_value(device).unwrap_or_default());
    changes("", &old, &new)
}

fn changes(name: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        // The loader's order says nothing of a driver, and an older record lacks these two.
        _ if old == new
            || name == "location"
            || (matches!(name, "address_bits" | "limits alignment") && (old == 0 || new == 0)) =>
        {
            Vec::new()
        }
        (_, Value::Object(fields)) => {
            let inner =
                |(field, value): (&String, _)| changes(format!("{name} {field}").trim(), &old[field], value);
            fields.iter().flat_map(inner).collect()
        }
        (Value::Array(old), Value::Array(new)) if !old.iter().chain(new).any(Value::is_number) => {
            let lacking = |(verb, ours, theirs): (&str, &[Value], &[Value])| {
                let only: Vec<String> = ours.iter().filter(|it| !theirs.contains(it)).map(plain).collect();
                (!only.is_empty()).then(|| format!("{name} {verb}: {}", only.join(" ")))
            };
            [("gained", &new[..], &old[..]), ("lost", old, new)].into_iter().filter_map(lacking).collect()
        }
        _ => vec![format!("{name}: {} -> {}", plain(old), plain(new))],
    }
}

fn plain(value: &Value) -> String {
    value.as_str().filter(|text| !text.is_empty()).map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_show_what_came_and_went_and_the_rest_both_values() {
        let old = Device { extensions: vec!["a".into(), "b".into()], ..Device::default() };
        let mut new =
            Device { extensions: vec!["c".into(), "a".into()], version: "3.0".into(), ..old.clone() };
        (new.limits.local_bytes, new.location.platform, new.address_bits) = (64, 1, 64);
        assert_eq!(
            device_changes(&old, &new),
            [
                "extensions gained: c",
                "extensions lost: b",
                "limits local_bytes: 0 -> 64",
                "version: \"\" -> 3.0"
            ]
        );
    }
}
