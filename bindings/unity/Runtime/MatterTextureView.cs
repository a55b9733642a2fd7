using Matter.Hosting;
using UnityEngine;

namespace Matter
{
    /// <summary>A component that draws a simulation into a texture, and shows the texture on a renderer.</summary>
    [ExecuteAlways, DefaultExecutionOrder(100), AddComponentMenu("Matter/Matter Texture View")]
    public sealed class MatterTextureView : MonoBehaviour
    {
        [Tooltip("The simulation to show. Leave this empty to use the manager on this object.")]
        public MatterSimManager simulation;
        [Tooltip("The renderer that shows the texture. Leave this empty to use the one on this object, if any.")]
        public Renderer target;
        [Range(1, 16)] public int pixelsPerCell = 2;
        public ViewStyle style = ViewStyle.Shaded;
        public bool crisp;

        private readonly WorldPicture picture = new WorldPicture();
        private Renderer showing;

        /// <summary>
        /// The texture that shows the simulation, or null while there is no simulation. A new texture is created when
        /// the size changes.
        /// </summary>
        public Texture2D Texture { get; private set; }

        private void OnEnable()
        {
            if (simulation == null) simulation = GetComponent<MatterSimManager>();
            if (target == null) target = GetComponent<Renderer>();
        }

        private void OnDisable()
        {
            picture.Dispose();
            DestroyTexture();
        }

        private void LateUpdate()
        {
            if (simulation == null || simulation.Simulation == null)
            {
                DestroyTexture();
            }
            else if (picture.Refresh(simulation.Host, pixelsPerCell, style, crisp))
            {
                if (Texture == null || Texture.width != picture.Width || Texture.height != picture.Height)
                {
                    MakeTexture();
                }
                Texture.filterMode = crisp ? FilterMode.Point : FilterMode.Bilinear;
                Texture.LoadRawTextureData(picture.Pixels);
                Texture.Apply(false);
            }
            ShowOn(Texture == null ? null : target);
        }

        private void MakeTexture()
        {
            DestroyTexture();
            Texture = new Texture2D(picture.Width, picture.Height, TextureFormat.RGBA32, false);
            (Texture.hideFlags, Texture.wrapMode) = (HideFlags.HideAndDontSave, TextureWrapMode.Clamp);
        }

        private void ShowOn(Renderer next)
        {
            if (next == showing) return;
            if (showing != null) showing.SetPropertyBlock(null);
            showing = next;
            if (next == null) return;
            var properties = new MaterialPropertyBlock();
            next.GetPropertyBlock(properties);
            // The main map of the built-in pipeline, and that of URP.
            properties.SetTexture("_MainTex", Texture);
            properties.SetTexture("_BaseMap", Texture);
            next.SetPropertyBlock(properties);
        }

        private void DestroyTexture()
        {
            ShowOn(null);
            if (Texture != null && Application.isPlaying) Destroy(Texture);
            else if (Texture != null) DestroyImmediate(Texture);
            Texture = null;
        }
    }
}
