//! Generates the messages and the service from bot.proto.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=bot.proto");
    let files = protox::compile(["bot.proto"], ["."])?;
    tonic_prost_build::configure()
        .build_client(false)
        // These give the messages the protocol's JSON form, which the simulator speaks.
        .type_attribute(".", "#[derive(serde::Serialize, serde::Deserialize)]")
        .message_attribute(".", "#[serde(default)]")
        .enum_attribute(".", r#"#[serde(rename_all = "snake_case")]"#)
        .field_attribute("kind", "#[serde(flatten)]")
        .field_attribute(
            "View.phase",
            r#"#[serde(deserialize_with = "crate::simulator::phase")]"#,
        )
        .compile_fds(files)?;
    Ok(())
}
