//! What a host sees of a world on the GPU.

use std::sync::Arc;
use std::task::Poll;

use matter_core::backend::{Setup, Started};
use matter_core::{
    BakedDatabase, Cell, Cpu, Database, LoadLimits, Paint, Patch, Rect, SavedWorld, Simulation,
    SimulationError, Stepper,
};
use matter_gpu::{Automatic, Gpu, GpuError, OnGpu, compare, wgpu};
use matter_tests::{BenchScene, assert_same, mark_cells};
use wgpu::BufferUsages as Usage;

use crate::drivers::{assert_on_gpu, device, on_each_driver};

pub fn apply(copy: &mut [Cell], width: u32, patches: &[Patch]) {
    for Patch { rect, cells, .. } in patches {
        for (row, y) in cells.chunks(rect.width as usize).zip(rect.y as usize..) {
            copy[y * width as usize + rect.x as usize..][..row.len()].copy_from_slice(row);
        }
    }
}

#[test]
fn requests_have_the_cells_of_their_tick_while_later_ticks_run() {
    on_each_driver(|gpu| {
        let mut cpu = BenchScene::Storm.start(150, |builder| builder).unwrap().world;
        let mut world = cpu.snapshot().builder().backend(gpu).build().unwrap();
        let rect = Rect::new(7, 60, 101, 9);
        let mut requests = Vec::new();
        for _ in 0..12 {
            requests.push((world.request_cells(rect).unwrap(), cpu.cells(rect).unwrap()));
            cpu.step();
            world.step();
        }
        assert!(world.request_cells(Rect::new(3, 3, 0, 5)).unwrap().wait().is_empty());
        assert_on_gpu(&world);
        drop(world);
        for ((mut request, expected), tick) in requests.into_iter().zip(0..) {
            assert_eq!(request.tick(), tick);
            while request.poll().is_pending() {}
            assert_eq!(request.poll(), Poll::Ready(&expected[..]));
        }
    });
}

#[test]
fn changes_keep_a_copy_of_the_world_up_to_date_across_switches() {
    on_each_driver(|gpu| {
        let mut drip = BenchScene::Drip.start(330, |builder| builder.backend(gpu)).unwrap();
        let bounds = drip.world.bounds();
        let (mut copy, mut revision, mut smallest) = (vec![Cell::EMPTY; 330 * 330], 0, usize::MAX);
        for round in 0..12 {
            match round {
                4 => drip.world.set_backend(&Cpu).unwrap(),
                7 => drip.world.set_backend(gpu).unwrap(),
                9 => drip.world.paint(&Paint::erase(Rect::new(320, 5, 20, 3))).unwrap(),
                _ => {}
            }
            let dirty =
                drip.world.dirty_rects(revision).iter().map(|rect| (rect.width * rect.height) as usize).sum();
            let (mut request, expected) =
                (drip.world.request_changes(revision), drip.world.cells(bounds).unwrap());
            assert_eq!(request.tick(), drip.world.tick());
            (0..3).for_each(|_| drip.step().unwrap());
            apply(&mut copy, bounds.width, request.wait());
            assert!(copy == expected, "round {round}");
            assert_eq!(request.wait().iter().map(|patch| patch.cells.len()).sum::<usize>(), dirty);
            revision = request.revision();
            if round < 4 {
                smallest = smallest.min(dirty);
            }
        }
        assert!(smallest < copy.len() / 2, "{smallest}");
        assert_on_gpu(&drip.world);
    });
}

#[test]
fn a_world_at_rest_sleeps_until_it_is_touched() {
    on_each_driver(|gpu| {
        let mut world = BenchScene::Settled.start(400, |builder| builder.backend(gpu)).unwrap().world;
        let revision = world.revision();
        (0..8).for_each(|_| world.step());
        assert_eq!((world.awake_chunks(), world.dirty_rects(revision)), (0, Vec::new()));
        world.paint(&Paint::new(world.database().id("sand").unwrap(), Rect::new(200, 380, 1, 1))).unwrap();
        world.step();
        assert_eq!(
            (world.awake_chunks(), world.dirty_rects(revision)),
            (1, vec![Rect::new(192, 320, 64, 64)])
        );
        assert_on_gpu(&world);
    });
}

#[test]
fn saves_images_and_large_pastes_work_on_the_gpu() {
    on_each_driver(|gpu| {
        let database = Arc::new(BakedDatabase::starter());
        let key = [([1, 2, 3], database.id("sand").unwrap()), ([9, 9, 9], database.id("fire").unwrap())];
        // More than one upload holds.
        let pixels =
            (0..900 * 800).flat_map(|index| [[1, 2, 3, 255], [0; 4], [9, 9, 9, 255]][index * index % 7 % 3]);
        let image = Paint::image(Rect::new(-9, 5, 900, 800), &pixels.collect::<Vec<_>>(), &key)
            .unwrap()
            .coverage(0.7);
        let builder = Simulation::builder(Arc::clone(&database), 850, 770);
        let [cpu, world] = [builder.clone(), builder.backend(gpu)].map(|builder| {
            let mut world = builder.build().unwrap();
            world.paint(&image).unwrap();
            world.step();
            world
        });
        assert_same(&cpu, &world, "painted");
        let bytes = SavedWorld::of(&world).to_bytes();
        assert!(bytes == SavedWorld::of(&cpu).to_bytes());
        let saved = SavedWorld::from_bytes(&bytes, LoadLimits::default()).unwrap();
        let loaded = saved.builder(Arc::clone(&database)).backend(gpu).build().unwrap();
        assert_same(&saved.builder(database).build().unwrap(), &loaded, "loaded");
        [world, loaded].iter().for_each(assert_on_gpu);
    });
}

/// What a host's own shader reads from the cell buffer: the ID, whether it burns, the temperature, and the grain with
/// the foam in the byte above it.
fn read_with_a_shader(gpu: &Gpu, world: &Simulation) -> Vec<u32> {
    const SHADER: &str = "
        @group(0) @binding(0) var<storage, read> cells: array<u32>;
        @group(0) @binding(1) var<storage, read_write> found: array<vec4<u32>>;
        @compute @workgroup_size(1)
        fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
            let cell = load_cell(thread.x);
            let look = grain_of(cell) | (foam_of(cell) << 8u);
            found[thread.x] = vec4(id_of(cell), u32(is_burning(cell)), u32(temperature_of(cell)), look);
        }";
    let (device, cells, count) = (gpu.device(), world.gpu_cells().unwrap(), world.bounds().width.pow(2));
    let source = wgpu::ShaderSource::Wgsl((world.gpu_cell_wgsl() + SHADER).into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let [found, staging] =
        [Usage::STORAGE | Usage::COPY_SRC, Usage::MAP_READ | Usage::COPY_DST].map(|usage| {
            let size = u64::from(count) * 16;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        });
    let entries = [(0, &cells), (1, &found)]
        .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
    let layout = &pipeline.get_bind_group_layout(0);
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(
        0,
        &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries }),
        &[],
    );
    pass.dispatch_workgroups(count, 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&found, 0, &staging, 0, None);
    gpu.queue().submit([encoder.finish()]);
    staging.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    staging.get_mapped_range(..).unwrap().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

#[test]
fn a_hosts_shader_reads_the_cell_buffer_with_and_without_an_optional_plane() {
    on_each_driver(|gpu| {
        let mut world = BenchScene::Storm.start(70, |builder| builder.backend(gpu)).unwrap().world;
        for cell_bytes in [8, 12] {
            (0..18).for_each(|_| world.step());
            let water = Paint::new(world.database().id("water").unwrap(), Rect::new(10, 50, 16, 16));
            world.paint(&water.velocity([3.0, 0.0])).unwrap();
            (0..3).for_each(|_| world.step());
            let cells = world.cells(world.bounds()).unwrap();
            let expected = cells.iter().flat_map(|cell| {
                [
                    cell.substance().0.into(),
                    cell.is_burning().into(),
                    cell.temperature() as u32,
                    u16::from_le_bytes([cell.grain(), cell.foam()]).into(),
                ]
            });
            assert!(
                cells.iter().any(|cell| cell.is_burning()) && expected.eq(read_with_a_shader(gpu, &world))
            );
            assert!(cells.iter().any(|cell| cell.foam() > 0));
            assert_eq!(world.gpu_cells().unwrap().size(), 70 * 70 * cell_bytes);
            mark_cells(&mut world);
        }
    });
}

#[test]
fn what_a_device_cannot_hold_is_refused_with_the_numbers() {
    on_each_driver(|gpu| {
        let mut world = Simulation::new(BakedDatabase::starter(), 4096, 4097).unwrap();
        world.step();
        let (hash, message) = (world.hash(), world.set_backend(gpu).unwrap_err().to_string());
        for part in
            ["4096 x 4097", "max_storage_buffer_binding_size", "136314880", "134217728", &gpu.adapter().name]
        {
            assert!(message.contains(part), "{message}");
        }
        assert_eq!((world.hash(), world.gpu_status().is_none()), (hash, true));

        let (weak, queue) = device(gpu.adapter().backend, wgpu::Limits::downlevel_defaults()).unwrap();
        let message = Gpu::from_device(weak, queue).unwrap_err().to_string();
        assert!(
            message.contains("max_storage_buffers_per_shader_stage of 4, and Matter needs 8"),
            "{message}"
        );
    });
}

#[test]
fn automatic_takes_hardware_that_passes_the_self_check_and_says_why_it_does_not() {
    on_each_driver(|gpu| {
        gpu.self_check().unwrap();
        let automatic = Automatic::from_device(gpu.device().clone(), gpu.queue().clone());
        let is_software = gpu.adapter().device_type == wgpu::DeviceType::Cpu;
        assert_eq!(matches!(automatic.gpu(), Err(GpuError::Software { .. })), is_software);
        let mut worlds = [None, Some(&automatic)].map(|backend| {
            BenchScene::Storm
                .start(50, |builder| {
                    backend.into_iter().fold(builder, |builder, backend| builder.backend(backend))
                })
                .unwrap()
                .world
        });
        worlds.iter_mut().for_each(|world| (0..20).for_each(|_| world.step()));
        assert_same(&worlds[0], &worlds[1], "automatic");
        assert_eq!(worlds[1].gpu_status().unwrap().cpu_reason.as_ref(), automatic.gpu().err());
    });
}

/// Stands in for a driver that computes one rule wrongly.
#[derive(Clone, Debug)]
struct Miscomputing(Gpu, Arc<BakedDatabase>);

impl Stepper for Miscomputing {
    fn start(&self, mut setup: Setup) -> Result<Started, SimulationError> {
        setup.database = Arc::clone(&self.1);
        self.0.start(setup)
    }
}

#[test]
fn compare_names_the_first_tick_pass_and_cell_that_differ() {
    let [right, wrong] = ["'salt'", "'grit'"].map(|product| {
        let text = format!(
            "[[substance]]\nname = 'grit'\nphase = 'powder'\n[[substance]]\nname = 'salt'\nphase = 'powder'\n\
             [[substance]]\nname = 'slab'\nphase = 'solid'\n\
             [[reaction]]\ninputs = ['grit', 'slab']\nproducts = [{product}, 'empty']\n"
        );
        Arc::new(Database::from_toml(&text, "grit.toml").unwrap().bake().unwrap())
    });
    let start = |builder: matter_core::SimulationBuilder| {
        let mut world = builder.build().unwrap();
        world.paint(&Paint::new(right.id("slab").unwrap(), Rect::new(0, 0, 80, 1))).unwrap();
        world.paint(&Paint::new(right.id("grit").unwrap(), Rect::new(70, 20, 1, 1))).unwrap();
        world
    };
    let builder = Simulation::builder(Arc::clone(&right), 80, 30);
    let mut alone = start(builder.clone());
    while alone.counts()[usize::from(right.id("salt").unwrap().0)] == 0 {
        alone.step();
    }
    on_each_driver(|gpu| {
        let mut mirror = start(builder.clone().backend(&Miscomputing(gpu.clone(), Arc::clone(&wrong))));
        let error = compare(&mut start(builder.clone()), &mut mirror, 100).unwrap_err();
        let GpuError::Diverged { tick, pass, cell, .. } = &error else { panic!("{error}") };
        assert_eq!((*tick, pass.as_deref(), *cell), (alone.tick(), Some("React"), Some([70, 1])), "{error}");
    });
}

#[test]
fn a_profile_times_the_passes_and_changes_no_cell() {
    on_each_driver(|gpu| {
        let mut cpu = BenchScene::Storm.start(100, |builder| builder).unwrap().world;
        let mut world = cpu.snapshot().builder().backend(gpu).build().unwrap();
        (0..8).for_each(|_| cpu.step());
        world.start_profile();
        (0..8).for_each(|_| world.step());
        let has_timestamps = gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY);
        for wanted in ["Pressure", "Fall", "React", "Survey", "Upkeep"] {
            let time = world.profile().passes().find(|&(name, _)| name == wanted).unwrap().1;
            assert_eq!(!time.is_zero(), has_timestamps, "{wanted}");
        }
        world.stop_profile();
        [&mut cpu, &mut world].into_iter().for_each(|world| world.step());
        assert_eq!(world.profile().ticks(), 8);
        assert_same(&cpu, &world, "profiled");
        assert_on_gpu(&world);
    });
}

#[test]
fn a_reload_wakes_a_world_at_rest() {
    let [lasting, melting] = ["", "melt_point = 10\nmelted = 'empty'"].map(|more| {
        Database::from_toml(&format!("[[substance]]\nname = 'slab'\nphase = 'solid'\n{more}"), "slab.toml")
            .unwrap()
            .bake()
            .unwrap()
    });
    on_each_driver(|gpu| {
        let mut world = Simulation::builder(lasting.clone(), 9, 9).backend(gpu).build().unwrap();
        world.paint(&Paint::new(lasting.id("slab").unwrap(), world.bounds())).unwrap();
        (0..8).for_each(|_| world.step());
        assert_eq!(world.awake_chunks(), 0);
        world.reload(melting.clone(), &[]).unwrap();
        assert_eq!(world.awake_chunks(), 1);
        world.step();
        assert_eq!(world.counts(), [81, 0]);
        assert_on_gpu(&world);
    });
}
