// A maze as a replay's surface. A cell is one unit of the map, and an item is a square block of cells, usually one.

const WALL_COLOUR = [168, 156, 138];
const TERRAIN_COLOUR = [24, 12, 0];
const OVERLAP_PX = 1e-6; // or rounding leaves seams
const USUAL_WALL_OPACITY = 0.25;
const DARKEST_TERRAIN = 0.62;

class MazeSurface {
  crs = L.CRS.Simple;
  zoomRange = { minZoom: -14, maxZoom: 8 };
  reach = 0;

  constructor({ maze, language }) {
    Object.assign(this, maze);
    this.numeral = new Intl.NumberFormat(language).format;
    this.across = Math.ceil(maze.width / maze.block);
    this.count = this.across * Math.ceil(maze.height / maze.block);
  }

  keys() {
    const wall = { shape: "line", colour: cssColour(WALL_COLOUR), label: say("Wall") };
    const terrain = { shape: "line", colour: "#21496f", label: say("Darker costs more") };
    return this.terrain ? [wall, terrain] : [wall];
  }

  isWall(cell) {
    return (this.walls[cell >> 3] >> (7 - (cell & 7))) & 1;
  }

  path({ rows, columns }) {
    return Array.from(rows, (row, at) => this.point([row, columns[at]]));
  }

  point([row, column]) {
    return L.latLng(-row - 0.5, column + 0.5);
  }

  corner(item) {
    return [Math.floor(item / this.across) * this.block, (item % this.across) * this.block];
  }

  name(item) {
    const cell = `(${this.corner(item).join(", ")})`;
    if (!this.terrain?.costs) return cell;
    return `${cell} · ${say("cost {}", this.numeral(this.terrain.costs[this.terrain.level[item]]))}`;
  }

  middle(item) {
    return this.point(this.corner(item).map((first) => first + (this.block - 1) / 2));
  }

  extent() {
    return L.latLngBounds([0, 0], [-this.height, this.width]);
  }

  bounds() {
    return this.extent();
  }

  cover({ scale, left, top, width, height }, paint) {
    const { block } = this;
    const [side, gap] = [scale * block, block === 1 && scale >= 9 ? 1 : -OVERLAP_PX];
    const first = (edge) => Math.max(Math.floor(edge / side), 0) * block;
    const bottom = Math.min((top + height) / scale, this.height);
    const right = Math.min((left + width) / scale, this.width);
    for (let row = first(top); row < bottom; row += block) {
      const down = Math.min(block, this.height - row) * scale - gap;
      for (let column = first(left); column < right; column += block) {
        if (block === 1 && this.isWall(row * this.width + column)) continue;
        const across = Math.min(block, this.width - column) * scale - gap;
        paint((row * this.across + column) / block, column * scale - left, row * scale - top, across, down);
      }
    }
  }

  /** Walls and terrain, from every cell. Where a pixel holds many, even one wall among them shows. */
  drawGround(context, { scale, left, top, sharpness }) {
    const image = context.createImageData(context.canvas.width, context.canvas.height);
    const sampled = scale * sharpness < 1 ? [0, 2] : [0.5, 1.5]; // a wall is at least two pixels thick
    const spans = (pixels, edge, cells) =>
      Array.from({ length: pixels }, (_, pixel) => {
        const [from, to] = sampled.map((part) => Math.floor(((pixel + part) / sharpness + edge) / scale));
        return [Math.max(from, 0), clamp(to, from + 1, cells)];
      });
    const columns = spans(image.width, left, this.width);
    const pixels = new Uint32Array(image.data.buffer);
    const [wall, terrain] = [WALL_COLOUR, TERRAIN_COLOUR].map((colour) => pixelColour(colour) & 0xffffff);
    spans(image.height, top, this.height).forEach(([firstRow, endRow], y) => {
      for (let x = 0; x < image.width && firstRow < endRow; x++) {
        const [firstColumn, endColumn] = columns[x];
        if (firstColumn >= endColumn) continue;
        let walls = 0;
        for (let row = firstRow; row < endRow; row++) {
          for (let column = firstColumn; column < endColumn; column++) walls += this.isWall(row * this.width + column);
        }
        const share = walls / ((endRow - firstRow) * (endColumn - firstColumn));
        const opacity = walls ? this.wallOpacity(share) : this.darkness(firstRow, firstColumn);
        pixels[y * image.width + x] = (walls ? wall : terrain) | ((255 * opacity) << 24);
      }
    });
    context.putImageData(image, 0, 0);
  }

  /** Rare walls stand out, and a haze of many lets the search show through. */
  wallOpacity(share) {
    return share === 1 ? 1 : Math.min((USUAL_WALL_OPACITY * share) / this.wall_share, 0.9);
  }

  darkness(row, column) {
    if (!this.terrain) return 0;
    const item = Math.floor(row / this.block) * this.across + Math.floor(column / this.block);
    return (DARKEST_TERRAIN * this.terrain.grade[item]) / this.terrain.dearest;
  }
}
