using Matter;
using UnityEngine;

// Heats what it touches, and drops a spark in each frame.
public sealed class Torch : MonoBehaviour
{
    public MatterSimManager world;
    private ushort? fire;

    private void Start() => gameObject.AddComponent<MatterThermalSource>().Configure(world,
        targetCelsius: 250, degreesPerSecond: 80f, radiusCells: 6f, sourceMode: ThermalSourceMode.HeatOnly);

    private void Update()
    {
        if (world.Simulation == null || !world.TryGetCell(transform.position, out int x, out int y)) return;
        if (fire == null)
        {
            using BakedDatabase database = world.Simulation.GetDatabase();
            fire = database.Find("fire");
        }
        world.Simulation.Paint(Paint.Circle(fire.Value, x, y, radius: 1));
    }
}
