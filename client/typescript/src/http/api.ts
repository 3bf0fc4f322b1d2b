import type { MessageInitShape as Init } from "@bufbuild/protobuf";
import type { Rect } from "../geometry.js";
import * as v1 from "../messages.js";
import { HttpClient, json, mapPath, withQuery } from "./client.js";

/** What a member signs in with: a link's code, a password or a token. */
export type Proof = Init<typeof v1.SignInSchema>["proof"];

/** Whose change wins where a pushed file and the project conflict. */
export type PushSide = "local" | "server";

/** The HTTP API, with a method for each route. `HistoryApi` and `ReviewApi` have the rest. */
export class Api extends HttpClient {
  me(): Promise<v1.Member> {
    return this.call(v1.MemberSchema, "GET", "me");
  }

  signIn(request: Init<typeof v1.SignInSchema>): Promise<v1.NewMember> {
    return this.call(v1.NewMemberSchema, "POST", "sign-in", json(v1.SignInSchema, request));
  }

  signOut(): Promise<v1.Member> {
    return this.call(v1.MemberSchema, "POST", "sign-out");
  }

  setPassword(password: string): Promise<v1.Member> {
    return this.call(v1.MemberSchema, "PUT", "me/password", json(v1.NewPasswordSchema, { password }));
  }

  createSignInLink({ id }: v1.Member): Promise<v1.SignInLink> {
    return this.call(v1.SignInLinkSchema, "POST", `members/${id}/link`);
  }

  /** Whom a sign-in link is for. Asking does not use the link up. */
  memberWithLink(code: string): Promise<v1.Member> {
    const body = json(v1.SignInSchema, { proof: { case: "code", value: code } });
    return this.call(v1.MemberSchema, "POST", "sign-in-link", body);
  }

  async credentials({ id }: v1.Member): Promise<v1.Credential[]> {
    return (await this.call(v1.CredentialListSchema, "GET", `members/${id}/credentials`)).credentials;
  }

  createToken({ id }: v1.Member, name: string): Promise<v1.Credential> {
    const body = json(v1.CreateTokenSchema, { name });
    return this.call(v1.CredentialSchema, "POST", `members/${id}/credentials`, body);
  }

  revokeCredential({ id }: v1.Member, credential: v1.Credential): Promise<v1.Credential> {
    return this.call(v1.CredentialSchema, "DELETE", `members/${id}/credentials/${credential.id}`);
  }

  async members(): Promise<v1.Member[]> {
    return (await this.call(v1.MemberListSchema, "GET", "members")).members;
  }

  changeMember({ id }: v1.Member, change: Init<typeof v1.ChangeMemberSchema>): Promise<v1.Member> {
    return this.call(v1.MemberSchema, "PATCH", `members/${id}`, json(v1.ChangeMemberSchema, change));
  }

  revokeMember({ id }: v1.Member): Promise<v1.Member> {
    return this.call(v1.MemberSchema, "DELETE", `members/${id}`);
  }

  /** The invitations that have neither expired nor been withdrawn. */
  async invitations(): Promise<v1.Invitation[]> {
    return (await this.call(v1.InvitationListSchema, "GET", "invitations")).invitations;
  }

  invite(terms: Init<typeof v1.CreateInvitationSchema>): Promise<v1.Invitation> {
    return this.call(v1.InvitationSchema, "POST", "invitations", json(v1.CreateInvitationSchema, terms));
  }

  withdrawInvitation({ id }: v1.Invitation): Promise<v1.Invitation> {
    return this.call(v1.InvitationSchema, "DELETE", `invitations/${id}`);
  }

  invitationWithCode(code: string): Promise<v1.Invitation> {
    return this.call(v1.InvitationSchema, "POST", "invitation", json(v1.JoinSchema, { code }));
  }

  join(request: Init<typeof v1.JoinSchema>): Promise<v1.NewMember> {
    return this.call(v1.NewMemberSchema, "POST", "join", json(v1.JoinSchema, request));
  }

  limits(): Promise<v1.Limits> {
    return this.call(v1.LimitsSchema, "GET", "limits");
  }

  formats(): Promise<v1.FormatList> {
    return this.call(v1.FormatListSchema, "GET", "formats");
  }

  /** The projects come first. Each is named like "game/", and can be opened as a map to edit its library. */
  async projectsAndMaps(): Promise<v1.MapInfo[]> {
    const { projects, maps } = await this.call(v1.MapListSchema, "GET", "maps");
    return [...projects, ...maps];
  }

  createProject(request: Init<typeof v1.CreateProjectSchema>): Promise<v1.MapInfo> {
    return this.call(v1.MapInfoSchema, "POST", "projects", json(v1.CreateProjectSchema, request));
  }

  /** The project as a zip of Tiled's files, with the state file that lets a later push merge. */
  folder(project: string): Promise<Blob> {
    return this.fetch("GET", `${mapPath(project)}/folder`);
  }

  /** One round of a push. The server picks the maps in the zip, and the files that they need. */
  push(project: string, zip: Blob, prefer?: PushSide): Promise<v1.PushReport> {
    const path = withQuery(`${mapPath(project)}/push`, { select: true, prefer });
    return this.call(v1.PushReportSchema, "POST", path, zip);
  }

  /** The maps that lie near this one in a world. */
  async neighbours(name: string): Promise<v1.Neighbours_Neighbour[]> {
    return (await this.call(v1.NeighboursSchema, "GET", `${mapPath(name)}/neighbours`)).neighbours;
  }

  /** Of a map, or of all maps of a project. */
  problems(name: string): Promise<v1.ProblemList> {
    return this.call(v1.ProblemListSchema, "GET", `${mapPath(name)}/problems`);
  }

  uses(name: string): Promise<v1.LibraryUses> {
    return this.call(v1.LibraryUsesSchema, "GET", `${mapPath(name)}/uses`);
  }

  map(name: string): Promise<v1.MapInfo> {
    return this.call(v1.MapInfoSchema, "GET", mapPath(name));
  }

  createMap(request: Init<typeof v1.CreateMapSchema>): Promise<v1.MapInfo> {
    return this.call(v1.MapInfoSchema, "POST", "maps", json(v1.CreateMapSchema, request));
  }

  deleteMap(map: MapKey): Promise<v1.MapInfo> {
    return this.call(v1.MapInfoSchema, "DELETE", keyedPath(map, ""));
  }

  renameMap(map: MapKey, newName: string): Promise<v1.MapInfo> {
    return this.#postName(keyedPath(map, "/rename"), newName);
  }

  duplicateMap(map: MapKey, newName: string): Promise<v1.MapInfo> {
    return this.#postName(keyedPath(map, "/duplicate"), newName);
  }

  /** Those whose name, class or sprite holds the text, anywhere on the map. */
  findObjects(name: string, search: string, limit?: number): Promise<v1.ObjectList> {
    return this.call(v1.ObjectListSchema, "GET", withQuery(`${mapPath(name)}/objects`, { search, limit }));
  }

  /** A PNG of these map pixels, or of the whole map. */
  render(name: string, view?: Rect): Promise<Blob> {
    const query = { view: view && [view.x, view.y, view.width, view.height].join() };
    return this.fetch("GET", withQuery(`${mapPath(name)}/render`, query));
  }

  thumbnail(name: string): Promise<Blob> {
    return this.fetch("GET", `${mapPath(name)}/thumbnail`);
  }

  async trash(): Promise<v1.Trash_Entry[]> {
    return (await this.call(v1.TrashSchema, "GET", "trash")).entries;
  }

  /** Without a name, the map gets the one that it had. */
  restoreMap(id: bigint, name = ""): Promise<v1.MapInfo> {
    return this.#postName(`trash/${id}/restore`, name);
  }

  purgeMap(id: bigint): Promise<v1.MapInfo> {
    return this.call(v1.MapInfoSchema, "DELETE", `trash/${id}`);
  }

  /** `file` is the name of a lone file, or the path of the map in a zip. */
  importMap(name: string, file: string, body: Blob): Promise<v1.Imported> {
    return this.call(v1.ImportedSchema, "POST", withQuery("import", { name, file }), body);
  }

  /** The paths of the maps that `importMap` could take from a zip. */
  async mapsInZip(zip: Blob): Promise<string[]> {
    return (await this.call(v1.MapFilesSchema, "POST", "import/maps", zip)).paths;
  }

  /** Uploads the images of a Tiled tileset in a zip, and returns what an edit needs to add it. */
  readTileset(file: string, zip: Blob): Promise<v1.TilesetSource> {
    return this.call(v1.TilesetSourceSchema, "POST", withQuery("tilesets", { file }), zip);
  }

  exportMap(name: string, query: ExportQuery): Promise<Blob> {
    return this.fetch("GET", exportPath(name, query));
  }

  exportUrl(name: string, query: ExportQuery): URL {
    return this.url(exportPath(name, query));
  }

  uploadImage(png: Blob): Promise<v1.ImageInfo> {
    return this.call(v1.ImageInfoSchema, "POST", "images", png);
  }

  /** Cuts a sheet out of an uploaded image, and composes the tiles that its layout lacks. */
  bakeSheet(request: Init<typeof v1.BakeSheetSchema>): Promise<v1.SheetSource> {
    return this.call(v1.SheetSourceSchema, "POST", "sheets", json(v1.BakeSheetSchema, request));
  }

  image(id: string): Promise<Blob> {
    return this.fetch("GET", `images/${encodeURIComponent(id)}`);
  }

  #postName(path: string, name: string): Promise<v1.MapInfo> {
    return this.call(v1.MapInfoSchema, "POST", path, json(v1.MapNameSchema, { name }));
  }
}

/** With an id, the server refuses if another map has taken the name. */
interface MapKey {
  readonly name: string;
  readonly id?: bigint;
}

function keyedPath({ name, id }: MapKey, route: string): string {
  return withQuery(mapPath(name) + route, { id });
}

interface ExportQuery {
  format: string;
  version?: string;
  layer?: string;
}

function exportPath(name: string, query: ExportQuery): string {
  return withQuery(`${mapPath(name)}/export`, query);
}
