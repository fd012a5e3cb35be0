//! The list that `clcheck devices` prints.

use crate::device::{Device, Inventory};
use crate::plan::printable;

pub fn describe_inventory(inventory: &Inventory, chosen: &[&Device]) -> String {
    let mut lines = Vec::new();
    for (platform_index, platform) in inventory.platforms.iter().enumerate() {
        lines.push(format!("platform {platform_index}: {} ({})", platform.name, platform.version));
        let before = lines.len();
        for (index, device) in
            inventory.devices.iter().enumerate().filter(|(_, it)| it.location.platform == platform_index)
        {
            let mark = if chosen.contains(&device) { "  <- the default" } else { "" };
            lines.push(format!("  device {index}: {}{mark}", device.name));
            lines.push(format!(
                "    {}, OpenCL {}, driver {}",
                device.kind,
                device.api_version(),
                device.driver_version
            ));
            lines.push(format!("    {}", abilities(device).join("; ")));
        }
        if lines.len() == before {
            lines.push("  no devices".to_owned());
        }
    }
    lines.extend(inventory.problems.iter().cloned());
    printable(&lines.join("\n")).into_owned()
}

fn abilities(device: &Device) -> Vec<String> {
    let listed: Vec<String> = device.c_versions.iter().map(ToString::to_string).collect();
    let language = if listed.is_empty() { device.usual_language().to_string() } else { listed.join(", ") };
    let optional = [
        (device.has_extension("cl_khr_fp16"), "half"),
        (device.has_extension("cl_khr_fp64"), "double"),
        (device.images, "images"),
        (device.takes_spirv(), "SPIR-V"),
    ];
    let offered = optional.into_iter().filter(|ability| ability.0).map(|ability| ability.1.to_owned());
    [format!("OpenCL C {language}")].into_iter().chain(offered).collect()
}
