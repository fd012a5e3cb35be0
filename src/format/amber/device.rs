//! What a script asks of the device and of the runner. The names are Vulkan's: a few have a meaning
//! in OpenCL, a few ask for what OpenCL C always has, and the rest make the script a skip.

use std::time::Duration;

use super::fault::{Obstacle, StatementResult};
use super::script::Script;
use crate::format::diagnostic::spelt_out;
use crate::plan::OwnDeadline;
use crate::plan::Requirement;
use crate::value::Scalar;

const TYPE_FEATURES: [(&str, Scalar); 3] = [
    ("shaderFloat64", Scalar::Double),
    ("Float16Int8Features.shaderFloat16", Scalar::Half),
    ("shaderInt64", Scalar::Long),
];

const GIVEN_FEATURES: &str = "
    shaderInt16 Float16Int8Features.shaderInt8
    Storage8BitFeatures.storageBuffer8BitAccess Storage8BitFeatures.uniformAndStorageBuffer8BitAccess
    Storage8BitFeatures.storagePushConstant8
    Storage16BitFeatures.storageBuffer16BitAccess Storage16BitFeatures.uniformAndStorageBuffer16BitAccess
    Storage16BitFeatures.storagePushConstant16 Storage16BitFeatures.storageInputOutput16
    VariablePointerFeatures.variablePointers VariablePointerFeatures.variablePointersStorageBuffer";

const VULKAN_FEATURES: &str = "
    alphaToOne depthBiasClamp depthBounds depthClamp drawIndirectFirstInstance dualSrcBlend fillModeNonSolid
    fragmentStoresAndAtomics fullDrawIndexUint32 geometryShader imageCubeArray independentBlend
    inheritedQueries largePoints logicOp multiDrawIndirect multiViewport occlusionQueryPrecise
    pipelineStatisticsQuery robustBufferAccess sampleRateShading samplerAnisotropy shaderClipDistance
    shaderCullDistance shaderImageGatherExtended shaderResourceMinLod shaderResourceResidency
    shaderSampledImageArrayDynamicIndexing shaderStorageBufferArrayDynamicIndexing
    shaderStorageImageArrayDynamicIndexing shaderStorageImageExtendedFormats shaderStorageImageMultisample
    shaderStorageImageReadWithoutFormat shaderStorageImageWriteWithoutFormat
    shaderTessellationAndGeometryPointSize shaderUniformBufferArrayDynamicIndexing sparseBinding
    sparseResidency2Samples sparseResidency4Samples sparseResidency8Samples sparseResidency16Samples
    sparseResidencyAliased sparseResidencyBuffer sparseResidencyImage2D sparseResidencyImage3D
    tessellationShader textureCompressionASTC_LDR textureCompressionBC textureCompressionETC2
    variableMultisampleRate vertexPipelineStoresAndAtomics wideLines
    AccelerationStructureFeaturesKHR.accelerationStructure BufferDeviceAddressFeatures.bufferDeviceAddress
    CooperativeMatrixFeaturesKHR.cooperativeMatrix DepthClampZeroOneFeatures.depthClampZeroOne
    IndexTypeUint8Features.indexTypeUint8 RayTracingPipelineFeaturesKHR.rayTracingPipeline
    ShaderLongVectorFeaturesEXT.longVector ShaderSubgroupExtendedTypesFeatures.shaderSubgroupExtendedTypes
    SubgroupSizeControl.computeFullSubgroups SubgroupSizeControl.subgroupSizeControl
    SubgroupSupportedOperations.arithmetic SubgroupSupportedOperations.ballot
    SubgroupSupportedOperations.basic SubgroupSupportedOperations.clustered SubgroupSupportedOperations.quad
    SubgroupSupportedOperations.shuffle SubgroupSupportedOperations.shuffleRelative
    SubgroupSupportedOperations.vote SubgroupSupportedStages.compute SubgroupSupportedStages.fragment
    SubgroupSupportedStages.geometry SubgroupSupportedStages.tessellationControl
    SubgroupSupportedStages.tessellationEvaluation SubgroupSupportedStages.vertex
    VulkanMemoryModelFeatures.vulkanMemoryModel VulkanMemoryModelFeatures.vulkanMemoryModelDeviceScope
    ZeroInitializeWorkgroupMemoryFeatures.shaderZeroInitializeWorkgroupMemory";

/// Each is a property for floats of 16, 32 and 64 bits.
const FLOAT_CONTROLS: [&str; 5] =
    ["SignedZeroInfNanPreserve", "DenormPreserve", "DenormFlushToZero", "RoundingModeRTE", "RoundingModeRTZ"];

pub fn feature(script: &mut Script) -> StatementResult<()> {
    let name = script.words.word("a feature's name")?;
    let is_in = |list: &str| list.split_whitespace().any(|known| known == name.text);
    if let Some(&(_, scalar)) = TYPE_FEATURES.iter().find(|row| row.0 == name.text) {
        script.case.requirements.push(Requirement::Type(scalar));
    } else if is_in(VULKAN_FEATURES) {
        script.skip(Obstacle::Vulkan("feature", name.text.to_owned()));
    } else if !is_in(GIVEN_FEATURES) {
        let lists = GIVEN_FEATURES.split_whitespace().chain(VULKAN_FEATURES.split_whitespace());
        return Err(name.unknown("feature", lists.chain(TYPE_FEATURES.map(|row| row.0))).into());
    }
    Ok(())
}

pub fn property(script: &mut Script) -> StatementResult<()> {
    let name = script.words.word("a property's name")?;
    let of_widths =
        |control| [16, 32, 64].map(|bits| format!("FloatControlsProperties.shader{control}Float{bits}"));
    let known: Vec<String> = FLOAT_CONTROLS.into_iter().flat_map(of_widths).collect();
    if !known.iter().any(|known| known == name.text) {
        return Err(name.unknown("property", known.iter().map(String::as_str)).into());
    }
    script.skip(Obstacle::Vulkan("property", name.text.to_owned()));
    Ok(())
}

pub fn extension(script: &mut Script) -> StatementResult<()> {
    let name = script.words.word("an extension's name")?;
    let is_plain = name.text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    match name.text.split_once('_').filter(|_| is_plain) {
        Some(("VK", _)) => {}
        Some(("cl" | "cles", _)) => {
            script.case.requirements.push(Requirement::DeviceExtension(name.text.to_owned()))
        }
        _ => {
            let error = name.error(format!("no device can have the extension `{}`", spelt_out(name.text)));
            return Err(error
                .with_help("a name starts with `VK_` or `cl_`, and has no quotes or punctuation")
                .into());
        }
    }
    Ok(())
}

pub fn engine_data(script: &mut Script) -> StatementResult<()> {
    if script.words.eat("KERNEL") {
        return Err(script.words.taken().error("`SET KERNEL` belongs inside a `PIPELINE`").into());
    }
    script.words.keyword("ENGINE_DATA")?;
    script.words.choice("engine setting", &[("fence_timeout_ms", ())])?;
    script.case.timeout =
        Some(OwnDeadline::AtMost(Duration::from_millis(script.words.positive("a time in milliseconds")?)));
    Ok(())
}
