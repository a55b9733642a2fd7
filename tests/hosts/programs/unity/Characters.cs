using System;
using Matter;
using UnityEngine;
using static Expect;
using static Stage;

// The character component.
internal static class Characters
{
    public static void ACharacterWalksUpAStepAndJumpsAlikeAtAnyFrameRate()
    {
        foreach ((int framesPerSecond, bool isInBackground) in new[] { (60, false), (144, true), (30, false) })
        {
            Time.MockFrameSeconds = 1f / framesPerSecond;
            MatterSimManager world = World(isInBackground);
            world.Fill("rock", 0, 0, 128, 5);
            world.Fill("rock", 40, 5, 88, 3);
            world.Fill("rock", 100, 0, 1, 80);
            MatterCharacter hero = AddAt<MatterCharacter>(2, 3);
            Mock.RunFrames(framesPerSecond);
            That(hero.IsGrounded && hero.Movement.Ground.Substance == world.Id("rock"));
            hero.Input = new Vector2(1, 0);
            Mock.RunFrames(framesPerSecond);
            Near(hero.transform.position.x, 7.85, 0.1);
            Mock.RunFrames(framesPerSecond);
            Near(hero.transform.position.x, 10 - 0.35, 0.01);
            hero.Jump();
            float highest = 0;
            for (int frame = 0; frame < framesPerSecond; frame++)
            {
                Mock.RunFrames(1);
                highest = Math.Max(highest, hero.transform.position.y);
            }
            Near(highest, 0.8 + 0.7 + hero.jumpHeight, 0.05);
            That(hero.IsGrounded && hero.Movement.Wall.Found);
            Mock.UnloadScene();
        }
    }

    public static void ACharacterFloatsDivesAndKnowsTheLiquidThatItDisplaces()
    {
        MatterSimManager world = World();
        world.Fill("rock", 0, 0, 128, 5);
        world.Fill("water", 0, 5, 128, 35);
        MatterCharacter hero = AddAt<MatterCharacter>(6.4f, 5);
        Mock.RunFrames(400);
        That(hero.IsSwimming && !hero.IsGrounded);
        Near(hero.transform.position.y, 3.6, 0.3);
        hero.Input = new Vector2(0, -1);
        Mock.RunFrames(150);
        That(hero.IsGrounded && hero.Touched("water") > 90 && hero.Touched("oil") == 0);
        That(world.Holds("empty", 64, 12) && world.Count("water") == 128 * 35);
        hero.Teleport(new Vector2(2, 7));
        Mock.RunFrames(2);
        That(!hero.IsSwimming);
        hero.enabled = false;
        That(world.Simulation.BodyIds().Length == 0);
    }

    public static void ACharacterWithInvalidSettingsWarnsOnceAndStaysInPlace()
    {
        World();
        MatterCharacter hero = AddAt<MatterCharacter>(6, 5);
        hero.size = new Vector2(0.05f, 1);
        Mock.RunFrames(5);
        WasLogged(Mock.Warnings, "the character's width is 0.");
        That(hero.transform.position.y == 5);
        hero.size = new Vector2(0.5f, 1);
        Mock.RunFrames(10);
        That(hero.Problem == null && hero.transform.position.y < 5);
    }
}
