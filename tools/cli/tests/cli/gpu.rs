//! `--backend gpu` and `matter compare`.

use serde_json::Value;

use crate::Folder;

fn json_on(api: &str, folder: &Folder, line: &str) -> (Option<i32>, Value) {
    let output = folder.command(&format!("{line} --json")).env("WGPU_BACKEND", api).output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn the_gpu_runs_replays_and_compares_as_the_cpu_does() {
    let folder = Folder::new();
    let cpu = folder.json("run shaft.toml --ticks 40 --cells cpu.bin --every 7 --record a.matterreplay", 0);
    for api in ["vulkan", "gl"] {
        let (status, run) =
            json_on(api, &folder, "run shaft.toml --ticks 40 --backend gpu --cells gpu.bin --every 7");
        if run["errors"][0]["message"].as_str().is_some_and(|message| message.contains("no GPU adapter")) {
            matter_tests::skip("the command line on the GPU", &format!("a driver for {api}"));
            continue;
        }
        assert_eq!(status, Some(0), "{run}");
        assert_eq!(folder.read("gpu.bin"), folder.read("cpu.bin"));
        let others = ["replay a.matterreplay --backend gpu", "compare shaft.toml --ticks 40"];
        for report in others.map(|line| json_on(api, &folder, line).1).into_iter().chain([run]) {
            assert_eq!(report["hash"], cpu["hash"], "{report}");
            assert_eq!((&report["graphics_api"], &report["gpu_ticks"]), (&api.into(), &40.into()));
            assert!(report["adapter"].as_str().is_some_and(|name| !name.is_empty()));
        }
    }
}

#[test]
fn without_an_adapter_it_exits_1_and_writes_nothing() {
    let folder = Folder::new();
    for line in ["run shaft.toml --ticks 1 --backend gpu --out a.png", "compare shaft.toml --ticks 1"] {
        // No native build has this API.
        let (status, report) = json_on("webgpu", &folder, line);
        assert_eq!(status, Some(1));
        assert!(report["errors"][0]["message"].as_str().unwrap().contains("no GPU adapter"), "{report}");
    }
    assert_eq!(folder.file_count(), 2);
}
