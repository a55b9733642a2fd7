using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Matter;
using UnityEngine;
using static Expect;
using static Stage;

internal static class SampleScene
{
    public static void TheSampleHasEveryComponentAndPlays()
    {
        string manifest = File.ReadAllText(Path.Combine(Program.Package, "package.json"));
        string folder = Path.Combine(Program.Package, Regex.Match(manifest, "\"path\": \"(.*)\"").Groups[1].Value);
        var scene = new SceneFile(Directory.GetFiles(folder, "*.unity").Single());
        That(typeof(MatterPart).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour)))
            .All(type => type.IsAbstract || Mock.Components.Any(type.IsInstanceOfType)));
        var (world, chute) = (scene.Find<MatterSimManager>("Matter World"), scene.Find<MatterEmitter>("Sand Chute"));
        var (crate, stone) = (scene.Find<MatterRigidbody>("Crate"), scene.Find<MatterRigidbody>("Stone"));
        MatterBlast bomb = scene.Find<MatterBlast>("Bomb");
        MatterTextureView view = world.GetComponent<MatterTextureView>();
        (int water, int ice, int limestone) = (world.Count("water"), world.Count("ice"), world.Count("limestone"));
        Mock.RunFrames(170);
        That(bomb != null && !chute.IsActive && world.Count("water") > water);
        Mock.RunFrames(430);
        That(bomb == null && chute.IsActive && world.Count("limestone") < limestone && world.Count("ice") < ice);
        That(scene.Find<MatterCharacter>("Character").IsGrounded);
        Near(crate.Submerged, 0.5, 0.2);
        Near(stone.transform.position.y, world.CenterOf(0, 12).y + 0.45, 0.1);
        That(scene.Find<MatterDrain>("Overflow").IsActive && world.Holds("empty", 100, 56));
        That(view.target.MockTexture == view.Texture && view.Texture.MockApplied.Any(value => value == 255));
    }
}
