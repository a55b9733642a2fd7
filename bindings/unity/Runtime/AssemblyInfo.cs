[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Matter.Unity.Editor")]
