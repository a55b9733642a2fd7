using System;
using Matter;

static class Hello
{
    static void Main()
    {
        using (var database = BakedDatabase.Starter())
        using (var world = Simulation.Create(database, 128, 128))
        using (var renderer = WorldRenderer.Create())
        {
            world.Paint(Paint.Circle(database.Find("sand"), x: 64, y: 100, radius: 10));
            var pixels = new byte[256 * 256 * 4];
            for (int frame = 0; frame < 120; frame++)
            {
                world.Advance(1.0 / 60);
                renderer.Update(world, new WorldView(256, 256), pixels);
            }
            var cells = new Cell[1];
            world.ReadCells(new CellRect(64, 0, 1, 1), cells);
            Console.WriteLine("the floor holds " + database.Substances()[cells[0].Substance].Name);
        }
    }
}
