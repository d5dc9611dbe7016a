import NextAuth from "next-auth";
import { NextRequest } from "next/server";
import { authOptions } from "@/lib/api/auth-options";
import { clientAddress } from "@/lib/api/client-address";
import { problemFor } from "@/lib/api/problem";
import { readBytes } from "@/lib/api/read-body";
import { config } from "@/lib/config";

const MAX_FORM_BYTES = 16 * 2 ** 10;

interface Context {
  params: Promise<{ nextauth: string[] }>;
}

export async function GET(request: NextRequest, context: Context): Promise<Response> {
  // next-auth reads its address from nowhere else.
  process.env.NEXTAUTH_URL = config().HARVEST_PUBLIC_URL;
  return NextAuth(request, context, authOptions(clientAddress(request.headers)));
}

export async function POST(request: NextRequest, context: Context): Promise<Response> {
  try {
    const body = (await readBytes(request, MAX_FORM_BYTES)).toString();
    return await GET(
      new NextRequest(request.url, { method: "POST", headers: request.headers, body }),
      context,
    );
  } catch (error) {
    return problemFor(error);
  }
}
